import { MatrixResults } from "../results/matrix";
import type { Matrix } from "../results/types";
import { suggestedRoster } from "../state/suggestions";
import { Button } from "../ui/button";
import { OpenButton } from "../ui/open-button";
import { Switch } from "../ui/switch";
import { metricsAsked, MetricSelect } from "./controls";
import type { Desk, View } from "./view";

export function matrixView(desk: Desk): View {
  const { game, draft, work, fight, change, complain } = desk;
  const { units, groups } = game.roster;
  const roster =
    work.roster ??
    (units.length > 0 ? undefined : { name: "roster.csv", text: suggestedRoster(game, draft) });
  const mode = work.matrix ?? (groups.length > 0 ? "attacker" : "roster");
  const modes = [
    ["roster", "All against all"],
    ["attacker", `${game.sides.attacker.name} against all`],
  ] as const;
  const body = {
    ...fight,
    // A side that goes through the roster takes nothing from the form.
    scenario: { ...fight.scenario, defender: undefined, ...(mode === "roster" && { attacker: undefined }) },
    roster_text: roster?.text,
    roster_name: roster?.name,
    keep: mode === "roster" ? "neither" : "attacker",
    both_orders: work.bothOrders,
    metrics: metricsAsked(desk),
    with_ranking: true,
  };
  return {
    question: { route: "matrix", body },
    controls: (
      <>
        <header class="row">
          <Switch label="Who fights" options={modes} value={mode} onChange={(matrix) => change({ matrix })} />
          <MetricSelect desk={desk} />
        </header>
        {roster && (
          <textarea
            aria-label="Roster"
            spellcheck={false}
            wrap="off"
            rows={Math.min(10, roster.text.split("\n").length)}
            value={roster.text}
            onInput={(event) => change({ roster: { ...roster, text: event.currentTarget.value } })}
          />
        )}
        <div class="row">
          <OpenButton
            label="Open a roster"
            accept=".csv,.tsv,.txt,.yaml,.yml,.json,.xml"
            onOpen={(text, name) => change({ roster: { name, text } })}
            onError={complain}
          />
          {work.roster && (
            <Button label="Discard this roster" icon="reset" onClick={() => change({ roster: undefined })} />
          )}
          <label class="chip">
            <input
              type="checkbox"
              checked={work.bothOrders ?? false}
              onChange={() => change({ bothOrders: !work.bothOrders })}
            />
            Average both striking orders
          </label>
        </div>
      </>
    ),
    choosesMetric: true,
    results: (matrix: Matrix) => <MatrixResults matrix={matrix} />,
  };
}
