import type { Game } from "../api/types";
import { UnitPicker } from "../form/unit-picker";
import { BestResults } from "../results/best";
import { type Best, type Side, sides } from "../results/types";
import {
  countField,
  entriesOf,
  forSale,
  listedUnit,
  metricCalled,
  takesGear,
  unitName,
  unitPath,
  withEachEntry,
} from "../state/draft";
import { sampleItems } from "../state/items";
import { numberIn } from "../state/numbers";
import type { Draft, Texts } from "../state/state";
import { Button } from "../ui/button";
import { Switch } from "../ui/switch";
import { Asking, MetricSelect, TextBox } from "./controls";
import type { Desk, View } from "./view";

const modes = [
  ["gear", "Gear"],
  ["army", "Army"],
] as const;

/** Past this, the units for sale are searched and not listed. */
const fewUnits = 12;

/** What a side costs as it stands. */
function costOf(game: Game, draft: Draft, side: Side): number {
  const each = (entry: Texts) => (listedUnit(game, entry)?.cost ?? 0) * (numberIn(entry.count ?? "") ?? 1);
  return entriesOf(draft, side).reduce((sum, entry) => sum + each(entry), 0);
}

export function bestView(desk: Desk): View {
  const { game, draft, work, fight, change } = desk;
  const chosen = work.best ?? {};
  const priced = forSale(game);
  const side = chosen.side === "defender" ? "defender" : "attacker";
  const cost = costOf(game, draft, side);
  const mode = chosen.mode ?? ((cost > 0 || chosen.armyBudget) && !draft.items?.length ? "army" : "gear");
  const choose = (more: Texts) => change({ best: { ...chosen, mode, ...more } });
  const wearers = entriesOf(draft, side);
  const wearer = Math.min(Number(chosen.wearer ?? 0), wearers.length - 1);
  const usualBudget =
    mode === "army"
      ? String(cost || costOf(game, draft, side === "attacker" ? "defender" : "attacker") || "")
      : "";
  const inFight = [...new Set(sides.flatMap((each) => entriesOf(draft, each)).map(({ unit }) => unit))];
  const from = (chosen.from?.split("\n") ?? inFight).filter((id) => priced.some((unit) => unit.id === id));
  const toggle = (id: string) =>
    choose({ from: (from.includes(id) ? from.filter((other) => other !== id) : [...from, id]).join("\n") });
  const few = priced.length <= fewUnits;
  const others = () =>
    priced
      .filter(({ id }) => !from.includes(id))
      .map(({ id, name, cost: price }) => ({ name, detail: `Costs ${price ?? 0}`, pick: () => toggle(id) }));

  const ready = mode === "army" ? priced.length > 0 : Boolean(draft.items?.length);
  const body = {
    ...fight,
    [mode]: mode === "gear" ? unitPath(game, draft, side, wearer) : side,
    budget: chosen[`${mode}Budget`]?.trim() || usualBudget || undefined,
    from: mode === "army" && from.length > 0 ? from : undefined,
    ...(chosen.metric && { [chosen.direction ?? "maximise"]: chosen.metric }),
  };
  const unasked = mode === "army" && !body.budget;
  const aimAt = (metric: string) => {
    const more = metricCalled(game, metric)?.attacker_wants_more === (side === "attacker");
    choose({ metric, direction: more ? "maximise" : "minimise" });
  };

  const lacking =
    mode === "army" ? (
      <p>
        An army is bought from a roster whose units have costs, and this game has none. Open one under Matrix.
      </p>
    ) : takesGear(game) ? (
      <>
        <p>
          List the items that you could wear, each with its slot and what it changes. Every loadout is then
          tried.
        </p>
        <Button
          label="Start with some sample items"
          primary
          onClick={() =>
            desk.setFight(
              { ...draft, items: sampleItems(game, draft) },
              { best: { gearBudget: "50", ...chosen } },
            )
          }
        />
      </>
    ) : (
      <p>This game has a stat of its own called gear, so it takes no items.</p>
    );
  const options = (
    <div class="sentence">
      <span>For</span>
      <div class="change">
        <Switch
          label="Side"
          options={sides.map((each) => [each, game.sides[each].name] as const)}
          value={side}
          onChange={(next) => choose({ side: next, wearer: "0" })}
        />
        {mode === "gear" && wearers.length > 1 && (
          <select
            aria-label="Who wears it"
            value={wearer}
            onChange={(event) => choose({ wearer: event.currentTarget.value })}
          >
            {wearers.map((entry, index) => (
              <option value={index}>{unitName(game, side, entry)}</option>
            ))}
          </select>
        )}
      </div>
      <span>Aim</span>
      <div class="change">
        <MetricSelect
          game={game}
          label="Aim"
          value={chosen.metric ?? ""}
          blank="The game's main figure"
          onChange={aimAt}
        />
        {chosen.metric && (
          <Switch
            label="Direction"
            options={[
              ["maximise", "Most"],
              ["minimise", "Least"],
            ]}
            value={chosen.direction ?? "maximise"}
            onChange={(direction) => choose({ direction })}
          />
        )}
      </div>
      <span>Budget</span>
      <div class="change">
        <TextBox
          label="Budget"
          path="budget"
          value={chosen[`${mode}Budget`] ?? ""}
          placeholder={usualBudget || (mode === "army" ? "How much to spend" : "No limit")}
          onChange={(budget) => choose({ [`${mode}Budget`]: budget })}
        />
      </div>
      {mode === "army" && (
        <>
          <span>From</span>
          <div class="row chips" role="group" aria-label="Units to buy from">
            {priced
              .filter(({ id }) => few || from.includes(id))
              .map(({ id, name }) => (
                <label class="chip">
                  <input type="checkbox" checked={from.includes(id)} onChange={() => toggle(id)} />
                  {name}
                </label>
              ))}
            {!few && <UnitPicker label="Add a unit to buy" choices={others} />}
          </div>
        </>
      )}
    </div>
  );

  const adopt = ({ gear, units }: Best["best"][number]) => {
    const bought = units?.flatMap(({ unit, count }) =>
      countField(game) ? [{ unit, count: String(count) }] : Array<Texts>(count).fill({ unit }),
    );
    const next = bought
      ? { ...draft, [side]: bought, ...(side === "defender" && { waves: undefined }) }
      : withEachEntry(draft, (entry, its, index) =>
          its === side && index === wearer ? { ...entry, gear: gear?.join("\n") ?? "" } : entry,
        );
    // The search stays as it was, though what it starts from has changed.
    const best = { ...chosen, ...(units && { from: from.join("\n"), armyBudget: body.budget ?? "" }) };
    desk.setFight(next, { best });
    desk.notices.tell("It is now in the fight.");
  };

  return {
    question: ready && !unasked ? { route: "best", body } : undefined,
    topic: mode,
    roughTrials: 100,
    controls: (
      <>
        <Asking question={mode === "army" ? "What should I buy?" : "What should I wear?"}>
          <Switch
            label="What to choose"
            options={modes}
            value={mode}
            onChange={(next) => choose({ mode: next })}
          />
        </Asking>
        {ready ? options : lacking}
        {ready && unasked && <p>Give a budget, and choose the units that it may buy.</p>}
      </>
    ),
    results: (best: Best) => <BestResults best={best} onUse={adopt} />,
  };
}
