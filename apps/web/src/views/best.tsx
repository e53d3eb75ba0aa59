import type { CheckedScenario } from "../api/types";
import { UnitPicker } from "../form/unit-picker";
import { BestResults } from "../results/best";
import { type Best, type Side, sides } from "../results/types";
import {
  costField,
  countField,
  entriesOf,
  entryName,
  metricCalled,
  scenarioOf,
  spelledOut,
  takesGear,
  unitPath,
  withEachEntry,
  withHome,
} from "../state/draft";
import { sampleItems } from "../state/items";
import { numberIn } from "../state/numbers";
import type { Draft, Texts } from "../state/state";
import { costOf, isOf, needsWorkingOut, type Ware, waresFor } from "../state/wares";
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

/** The keys of a request that offer these wares and no others. The fight itself then names no roster's unit. */
function offering({ game, draft, fight }: Desk, wares: Ware[]) {
  const scenario = scenarioOf(
    game,
    withEachEntry(draft, (entry) => spelledOut(game, entry)),
  );
  const priceKey = costField(game)?.name ?? "cost";
  const units = wares.map(({ name, stats, cost }, at) => ({
    ...stats,
    id: `ware_${at}`,
    name,
    [priceKey]: cost,
  }));
  return {
    scenario: { ...scenario, simulation: fight.scenario.simulation },
    roster: { units },
    files: undefined,
  };
}

/** The draft with what was bought as one side. Whoever was not bought stays home. */
function withArmy({ game, draft }: Desk, side: Side, bought: { ware: Ware; count: number }[]): Draft {
  const entries = bought.flatMap(({ ware: { entry }, count }) =>
    countField(game) ? [{ ...entry, count: String(count) }] : Array<Texts>(count).fill(entry),
  );
  const had = [...(draft.home?.[side] ?? []), ...entriesOf(draft, side)];
  const left = had.filter((entry) => !bought.some(({ ware }) => isOf(ware, entry)));
  return withHome(
    { ...draft, [side]: entries, ...(side === "defender" && { waves: undefined }) },
    side,
    left,
  );
}

export function bestView(desk: Desk): View {
  const { game, draft, work, fight, change } = desk;
  const chosen = work.best ?? {};
  const side = chosen.side === "defender" ? "defender" : "attacker";
  const wearers = entriesOf(draft, side);
  const finished = (desk.known as CheckedScenario | undefined)?.finished[side];
  const priced = waresFor(game, draft, side, finished);
  const [cost, enemyCost] = [side, side === "attacker" ? "defender" : "attacker"].map((each) =>
    entriesOf(draft, each as Side).reduce(
      (sum, entry) => sum + costOf(game, entry) * (numberIn(entry.count ?? "") ?? 1),
      0,
    ),
  );
  const own = priced.filter((ware) => ware.own);
  const mode =
    chosen.mode ?? ((cost || own.length > 0 || chosen.armyBudget) && !draft.items?.length ? "army" : "gear");
  const choose = (more: Texts) => change({ best: { ...chosen, mode, ...more } });
  const wearer = Math.min(Number(chosen.wearer ?? 0), wearers.length - 1);
  const twoOfTheDearest = 2 * Math.max(0, ...own.map((ware) => ware.cost));
  const usualBudget = mode === "army" ? String(cost || enemyCost || twoOfTheDearest || "") : "";
  // Each kind on offer multiplies the search, so the enemy's kinds join only where the side has no choice of its own.
  const fighters = wearers.length > 1 ? wearers : sides.flatMap((each) => entriesOf(draft, each));
  const inFight = priced.filter((ware) =>
    fighters.some((entry) => entry.unit === ware.id || isOf(ware, entry)),
  );
  const usual = [...inFight, ...(own.length <= fewUnits || inFight.length === 0 ? own : [])].map(
    ({ id }) => id,
  );
  const ticked = priced.filter(({ id }) => (chosen.from?.split("\n") ?? usual).includes(id));
  const from = ticked.map(({ id }) => id);
  const wares = ticked.length > 0 ? ticked : priced;
  const toggle = (id: string) =>
    choose({ from: (from.includes(id) ? from.filter((other) => other !== id) : [...from, id]).join("\n") });
  const few = priced.length <= fewUnits;
  const others = () =>
    priced
      .filter(({ id }) => !from.includes(id))
      .map(({ id, name, cost: price }) => ({ name, detail: `Costs ${price}`, pick: () => toggle(id) }));

  const ready = mode === "army" ? priced.length > 0 : Boolean(draft.items?.length);
  const body = {
    ...fight,
    [mode]: mode === "gear" ? unitPath(game, draft, side, wearer) : side,
    budget: chosen[`${mode}Budget`]?.trim() || usualBudget || undefined,
    ...(mode === "army" && offering(desk, wares)),
    ...(chosen.metric && { [chosen.direction ?? "maximise"]: chosen.metric }),
  };
  const preliminary =
    mode === "army" && wearers.some(needsWorkingOut) ? { route: "scenario", body: fight } : undefined;
  const unasked = mode === "army" && !body.budget;
  const aimAt = (metric: string) => {
    const more = metricCalled(game, metric)?.attacker_wants_more === (side === "attacker");
    choose({ metric, direction: more ? "maximise" : "minimise" });
  };

  const lacking =
    mode === "army" ? (
      <p>
        An army is bought from a roster whose units have costs, and this fight has none. Add one under
        Rosters.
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
            {wearers.map((_, index) => (
              <option value={index}>{entryName(game, draft, side, index)}</option>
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
    const bought = units?.flatMap(({ unit, count }) => {
      const ware = wares[Number(unit.replace("ware_", ""))];
      return ware ? { ware, count } : [];
    });
    const next = bought
      ? withArmy(desk, side, bought)
      : withEachEntry(draft, (entry, its, index) =>
          its === side && index === wearer ? { ...entry, gear: gear?.join("\n") ?? "" } : entry,
        );
    // The search stays as it was, though what it starts from has changed.
    const best = { ...chosen, ...(units && { from: from.join("\n"), armyBudget: body.budget ?? "" }) };
    desk.setFight(next, { best });
    desk.notices.tell("It is now in the fight.");
  };

  return {
    preliminary,
    question: ready && !unasked && (!preliminary || finished) ? { route: "best", body } : undefined,
    topic: [mode, side, wearer].join(),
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
    results: (best: Best, stale) => <BestResults best={best} stale={stale} onUse={adopt} />,
  };
}
