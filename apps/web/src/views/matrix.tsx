import { MatrixResults } from "../results/matrix";
import type { Matrix } from "../results/types";
import { withoutCommands } from "../results/words";
import { addRosters, openRosters } from "../shell/opening";
import { countField, scenarioOf, spelledOut, withEachEntry } from "../state/draft";
import { numbered } from "../state/names";
import { brought } from "../state/rosters";
import { suggestedRoster } from "../state/suggestions";
import { Button } from "../ui/button";
import { OpenButton } from "../ui/open-button";
import { Switch } from "../ui/switch";
import { Unchanged } from "../ui/unchanged";
import { Asking, Measure, metricsAsked, TextBox } from "./controls";
import type { Desk, View } from "./view";

/** Past this, all against all is too slow to open on. */
const manyUnits = 100;

const questions = {
  roster: "Which unit is too strong?",
  budget: "Is my roster fair?",
  attacker: "Which enemy should I fight?",
};

const explanations = {
  roster: "The roster's units fight one another, under the fight's rules.",
  budget: "Each side is as many of one unit as the budget buys.",
  attacker: "The fight's first side meets each opponent in the roster.",
};

export function matrixView(desk: Desk): View {
  const { page, game, draft, work, fight, sheets, builtIn, rules, change, notices } = desk;
  const sheet =
    work.matrixRoster === ""
      ? undefined
      : (sheets.find(({ id }) => id === work.matrixRoster) ?? sheets.at(-1));
  const { units = [], groups = [] } = sheet?.read ?? builtIn;
  const sample =
    !sheet && units.length === 0 ? { name: "roster.csv", text: suggestedRoster(game, draft) } : undefined;
  const played = sheet?.file ?? sample;
  const mode =
    work.matrix ?? (!sheet && (groups.length > 0 || units.length > manyUnits) ? "attacker" : "roster");
  const costs = units.flatMap(({ cost }) => (cost !== null && cost > 0 ? cost : []));
  const usualBudget = String(2 * Math.max(1, ...costs));
  const { files, references } = brought(played ? [played] : []);
  const editRoster = () => {
    page.go({ view: "rosters" });
    if (sample) addRosters(desk, [sample]);
  };
  const names = numbered(sheets.map(({ file }) => file.name));
  const modes = [
    ["roster", "All against all"],
    ...(costs.length > 1 && countField(game) ? [["budget", "Equal cost"] as const] : []),
    ["attacker", `${game.sides.attacker.name} against all`],
  ] as const;
  const body = {
    ...fight,
    // A side that goes through the roster takes nothing from the form.
    scenario: {
      // The side that stays may be from another roster than the one that is played.
      ...scenarioOf(
        game,
        sheets.length > 0 ? withEachEntry(draft, (entry) => spelledOut(game, entry)) : draft,
      ),
      simulation: fight.scenario.simulation,
      defender: undefined,
      waves: undefined,
      ...(mode !== "attacker" && { attacker: undefined }),
    },
    roster: references,
    files,
    keep: mode === "attacker" ? "attacker" : "neither",
    budget: mode === "budget" ? work.budget?.trim() || usualBudget : undefined,
    both_orders: work.bothOrders,
    metrics: metricsAsked(desk),
    with_ranking: true,
  };
  return {
    question: { route: "matrix", body },
    controls: (
      <>
        <Asking question={questions[mode]}>
          <Switch label="Who fights" options={modes} value={mode} onChange={(matrix) => change({ matrix })} />
        </Asking>
        <p class="muted small">
          {explanations[mode]}
          {sample && " This one is a sample, made from the fight."}
        </p>
        {mode === "budget" && (
          <div class="sentence">
            <span>Each side spends</span>
            <div class="change">
              <TextBox
                label="Budget"
                path="budget"
                value={work.budget ?? ""}
                placeholder={usualBudget}
                onChange={(budget) => change({ budget })}
              />
            </div>
          </div>
        )}
        {sheet?.read.notes?.map((note) => (
          <p class="warning">{withoutCommands(note)}</p>
        ))}
        <footer class="row">
          {sheets.length > 0 && (
            <select
              aria-label="Roster to play"
              value={sheet?.id ?? ""}
              onChange={(event) => change({ matrixRoster: event.currentTarget.value })}
            >
              {sheets.map(({ id }, at) => (
                <option value={id}>{names[at]}</option>
              ))}
              <option value="">{builtIn.units.length > 0 ? "The game's own units" : "A sample"}</option>
            </select>
          )}
          {played && <Button label="Edit the roster" icon="edit" onClick={editRoster} />}
          <OpenButton
            label="Open a roster"
            onOpen={(opened) => openRosters(desk, rules, opened)}
            onError={notices.complain}
          />
          <label class="chip">
            <input
              type="checkbox"
              checked={work.bothOrders ?? false}
              onChange={() => change({ bothOrders: !work.bothOrders })}
            />
            Average both striking orders
          </label>
          <Measure desk={desk} />
        </footer>
      </>
    ),
    choosesMetric: true,
    roughTrials: 50,
    topic: [mode, sheet?.id].join(),
    results: (matrix: Matrix) => (
      <Unchanged by={matrix}>
        <MatrixResults matrix={matrix} />
      </Unchanged>
    ),
  };
}
