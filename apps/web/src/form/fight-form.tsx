import { sides } from "../results/types";
import { isBattle, rulesOf, swapped, takesGear, takesSeveral } from "../state/draft";
import { plainField } from "../state/settings";
import { Button } from "../ui/button";
import { Switch } from "../ui/switch";
import type { Desk } from "../views/view";
import { ArmyForm } from "./army-form";
import { DuelForm } from "./duel-form";
import { FieldList } from "./field-list";
import { GameOfForm } from "./game";
import { Items } from "./gear";
import { Home } from "./home";
import { ItemList } from "./item-list";
import { BestPlay } from "./tactics";
import { hasLists } from "./units";

const trials = plainField("trials", "whole", { default: "20000", help: "How many fights to sample" });
const seed = plainField("seed", "whole", {
  default: "1",
  help: "Picks the sample fight and any sampled ones",
});
const targetError = plainField("target_error", "fraction", {
  help: "Sample until the chances are this sure",
});

const methods = [
  ["auto", "Auto"],
  ["exact", "Exact"],
  ["simulate", "Simulated"],
] as const;

export function FightForm({ desk, itemsFirst }: { desk: Desk; itemsFirst: boolean }) {
  const { game, draft, rules, notices, setFight: onChange } = desk;
  const props = { game, draft, onChange };
  const { simulation } = draft;
  const method = simulation.method ?? "auto";
  const settings = [
    ...(method === "simulate" || simulation.trials ? [trials] : []),
    ...("target_error" in simulation ? [targetError] : []),
    seed,
  ];
  const canSwap =
    !draft.waves?.length &&
    (sides.every((side) => takesSeveral(game, side)) || sides.every((side) => draft[side].length === 1));
  // A game of armies keeps its lists even while each holds one unit.
  const listed = isBattle(game, draft) || isBattle(game, game.example) || hasLists(game);
  const ownRules = listed ? sides.flatMap((side) => rulesOf(game, side)) : [];
  const sharedRules = game.rules.filter((rule) => !ownRules.includes(rule));
  const items = takesGear(game) && <ItemList {...{ ...props, rules, notices }} />;
  return (
    <GameOfForm.Provider value={game}>
      <Items.Provider value={draft.items ?? []}>
        {itemsFirst && items}
        <section class="card fields" aria-label="Sides">
          {listed ? sides.map((side) => <ArmyForm side={side} {...props} />) : <DuelForm {...props} />}
          {sides.map((side) => (
            <Home side={side} {...props} />
          ))}
          <Button
            label="Swap sides"
            icon="swap"
            disabled={!canSwap}
            onClick={() => onChange(swapped(game, draft))}
          />
        </section>
        {draft.let && (
          <section class="card fields">
            <h2>Named values</h2>
            <FieldList
              fields={Object.keys(draft.let).map((name) => plainField(name, "real"))}
              owner="let"
              values={draft.let}
              onChange={(values) => onChange({ ...draft, let: values })}
            />
          </section>
        )}
        {sharedRules.length > 0 && (
          <section class="card fields">
            <h2>Rules</h2>
            <FieldList
              fields={sharedRules}
              owner="rules"
              values={draft.rules}
              slider
              onChange={(rules) => onChange({ ...draft, rules })}
            />
          </section>
        )}
        {game.tactics && <BestPlay {...props} />}
        {!itemsFirst && items}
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
      </Items.Provider>
    </GameOfForm.Provider>
  );
}
