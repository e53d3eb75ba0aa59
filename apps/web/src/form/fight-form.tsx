import type { Field, Game } from "../api/types";
import { sides } from "../results/types";
import type { Draft } from "../state/state";
import { Button } from "../ui/button";
import { Switch } from "../ui/switch";
import { ArmyForm } from "./army-form";
import { DuelForm } from "./duel-form";
import { FieldList } from "./field-list";

const plainField = { role: "none", min: null, above: null, max: null, required: false, unit: "" } as const;
const setting = (name: string, type: Field["type"], usual: string | null, help: string): Field => ({
  ...plainField,
  names: [],
  takes: help,
  default: usual,
  name,
  type,
  help,
});
const trials = setting("trials", "whole", "20000", "How many fights to sample");
const seed = setting("seed", "whole", "1", "Picks the sample fight and any sampled ones");
const targetError = setting("target_error", "fraction", null, "Sample until the chances are this sure");

const methods = [
  ["auto", "Auto"],
  ["exact", "Exact"],
  ["simulate", "Simulated"],
] as const;

interface Props {
  game: Game;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

export function FightForm({ game, draft, onChange }: Props) {
  const { simulation } = draft;
  const method = simulation.method ?? "auto";
  const settings = [
    ...(method === "simulate" || simulation.trials ? [trials] : []),
    ...("target_error" in simulation ? [targetError] : []),
    seed,
  ];
  const canSwap =
    sides.every((side) => game.sides[side].several) || sides.every((side) => draft[side].length === 1);
  return (
    <>
      <section class="card fields" aria-label="Sides">
        {sides.some((side) => game.sides[side].several) ? (
          sides.map((side) => (
            <ArmyForm
              game={game}
              side={side}
              entries={draft[side]}
              onChange={(entries) => onChange({ ...draft, [side]: entries })}
            />
          ))
        ) : (
          <DuelForm game={game} draft={draft} onChange={onChange} />
        )}
        <Button
          label="Swap sides"
          icon="swap"
          disabled={!canSwap}
          onClick={() => onChange({ ...draft, attacker: draft.defender, defender: draft.attacker })}
        />
      </section>
      {game.rules.length > 0 && (
        <section class="card fields">
          <h2>Rules</h2>
          <FieldList
            fields={game.rules}
            owner="rules"
            values={draft.rules}
            slider
            onChange={(rules) => onChange({ ...draft, rules })}
          />
        </section>
      )}
      <section class="card fields">
        <header class="row">
          <h2>Method</h2>
          <Switch
            label="Method"
            options={methods}
            value={method}
            onChange={(chosen) => onChange({ ...draft, simulation: { ...simulation, method: chosen } })}
          />
        </header>
        <FieldList
          fields={settings}
          owner="simulation"
          values={simulation}
          onChange={(values) => onChange({ ...draft, simulation: values })}
        />
      </section>
    </>
  );
}
