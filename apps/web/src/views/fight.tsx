import { FieldList } from "../form/field-list";
import { FightResults } from "../results/fight";
import type { FightResult, Plan } from "../results/types";
import { withHome } from "../state/draft";
import type { Draft } from "../state/state";
import { Button } from "../ui/button";
import { Switch } from "../ui/switch";
import type { Desk, View } from "./view";

const modes = [
  ["run", "As listed"],
  ["plan", "Plan"],
] as const;

function following(plan: Plan, draft: Draft): Draft {
  const attacker = plan.order.map(({ position, changes }) => ({
    ...draft.attacker[position - 1],
    ...Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, String(value)])),
  }));
  const left = draft.attacker.filter((_, at) => !plan.order.some(({ position }) => position === at + 1));
  return withHome({ ...draft, attacker }, "attacker", [...(draft.home?.attacker ?? []), ...left]);
}

export function fightView({ game, draft, work, fight, change, setFight }: Desk): View {
  const options = game.planner ? work.plan : undefined;
  return {
    question: options
      ? { route: "plan", body: { ...fight, options, explain: true } }
      : { route: "run", body: { ...fight, explain: true, log: true } },
    roughTrials: options ? undefined : 500,
    controls: game.planner && (
      <>
        <header class="row">
          <Switch
            label="Order of attack"
            options={modes}
            value={options ? "plan" : "run"}
            onChange={(mode) => change({ plan: mode === "plan" ? {} : undefined })}
          />
          <p class="muted small hint">{game.planner.summary}</p>
        </header>
        {options && (
          <FieldList
            fields={game.planner.options}
            owner="options"
            values={options}
            onChange={(plan) => change({ plan })}
          />
        )}
      </>
    ),
    results: (result: FightResult, stale) => {
      const { plan } = result;
      const adopt = plan && plan.order.length > 0 && (
        <Button
          label="Use this plan"
          primary
          disabled={stale}
          onClick={() => setFight(following(plan, draft), { plan: undefined })}
        />
      );
      const seed = String((Number(draft.simulation.seed) || 1) + 1);
      const another = (
        <Button
          label="Another fight"
          icon="reset"
          onClick={() => setFight({ ...draft, simulation: { ...draft.simulation, seed } })}
        />
      );
      // A YAML game's workings are its formulas, which only its author needs at first sight.
      const foldWorkings = game.source !== "" && !fight.ruleset_text;
      return (
        <FightResults result={result} planAction={adopt} logAction={another} foldWorkings={foldWorkings} />
      );
    },
  };
}
