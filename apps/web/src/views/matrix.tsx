import { ask } from "../api/client";
import type { Roster } from "../api/types";
import { MatrixResults } from "../results/matrix";
import { distinct, metricsOf } from "../results/tables";
import type { Matrix } from "../results/types";
import { countField, forSale } from "../state/draft";
import type { Texts } from "../state/state";
import { suggestedRoster } from "../state/suggestions";
import { Button } from "../ui/button";
import { csvOf, isWorkbook, sheetKeys, textOf } from "../ui/files";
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

/** A workbook becomes CSV, which can be edited, stored and put in a link. */
async function openRoster({ game, rules, change, notices }: Desk, file: File): Promise<void> {
  if (!isWorkbook(file)) {
    change({ roster: { name: file.name, text: await textOf(file) }, rosterInFight: true });
    return;
  }
  const body = { ...rules, ...(await sheetKeys(file)) };
  const { units, notes } = await ask<Roster & { notes: string[] }>({ route: "roster", body });
  const records = units.map(({ name, stats, cost }): Texts => {
    const costIsStat = game.stats.some(({ role }) => role === "cost");
    return { name, ...(cost !== null && !costIsStat && { cost: String(cost) }), ...stats };
  });
  const columns = distinct(records.flatMap((record) => Object.keys(record)));
  const text = csvOf([columns, ...records.map((record) => columns.map((column) => record[column] ?? ""))]);
  change({ roster: { name: "roster.csv", text }, rosterInFight: true });
  notices.warn(notes);
}

export function matrixView(desk: Desk): View {
  const { game, draft, work, fight, change, notices, rosterNotes } = desk;
  const { units, groups } = game.roster;
  const roster =
    work.roster ??
    (units.length > 0 ? undefined : { name: "roster.csv", text: suggestedRoster(game, draft) });
  const mode =
    work.matrix ?? (!work.roster && (groups.length > 0 || units.length > manyUnits) ? "attacker" : "roster");
  const costs = forSale(game).map(({ cost }) => cost ?? 0);
  const usualBudget = String(2 * Math.max(1, ...costs));
  const modes = [
    ["roster", "All against all"],
    ...(costs.length > 1 && countField(game) ? [["budget", "Equal cost"] as const] : []),
    ["attacker", `${game.sides.attacker.name} against all`],
  ] as const;
  const body = {
    ...fight,
    // A side that goes through the roster takes nothing from the form.
    scenario: {
      ...fight.scenario,
      defender: undefined,
      waves: undefined,
      ...(mode !== "attacker" && { attacker: undefined }),
    },
    roster_text: roster?.text,
    roster_name: roster?.name,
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
          {roster && " Edit the roster below, or open your own."}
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
        {roster && (
          <textarea
            aria-label="Roster"
            spellcheck={false}
            wrap="off"
            rows={Math.min(10, roster.text.split("\n").length)}
            value={roster.text}
            onInput={(event) =>
              change({ roster: { ...roster, text: event.currentTarget.value }, rosterInFight: true })
            }
          />
        )}
        {rosterNotes.map((note) => (
          <p class="warning">{note}</p>
        ))}
        <footer class="row">
          <OpenButton
            label="Open a roster"
            sheet
            onOpen={(file) => openRoster(desk, file)}
            onError={notices.complain}
          />
          {work.roster && (
            <Button
              label="Discard this roster"
              icon="reset"
              onClick={() => change({ roster: undefined, rosterInFight: undefined })}
            />
          )}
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
    topic: mode,
    sheets: (matrix?: Matrix) => {
      const first = matrix?.ranking && metricsOf(matrix.ranking)[0]?.name;
      const rank = mode === "budget" && !work.metric ? "fair_cost" : (first ?? game.headline);
      return { Ranking: { rank }, Matchups: {} };
    },
    results: (matrix: Matrix) => (
      <Unchanged by={matrix}>
        <MatrixResults matrix={matrix} />
      </Unchanged>
    ),
  };
}
