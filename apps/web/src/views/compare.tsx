import { Mistake } from "../form/problems";
import { CompareResults, MechanicsResults } from "../results/compare";
import type { Mechanics, Table } from "../results/types";
import { byTitle } from "../shell/game-chooser";
import { scenarioOf, takesGear } from "../state/draft";
import { fitChange, gearField, type Setting, settingsOf, withSetting } from "../state/settings";
import type { Change, Loadout } from "../state/state";
import { suggestedLoadouts } from "../state/suggestions";
import { Button } from "../ui/button";
import { replaced, without } from "../ui/lists";
import { Switch } from "../ui/switch";
import { Unchanged } from "../ui/unchanged";
import { Asking, ChangeRow, Measure, metricsAsked } from "./controls";
import type { Desk, View } from "./view";

const modes = [
  ["loadouts", "Loadouts"],
  ["mechanics", "Mechanics of games"],
] as const;
const gamesAtFirst = 3;

const unchanged = ({ path, value }: Setting): Change => ({ path, value });

function ModeSwitch({ desk: { work, change } }: { desk: Desk }) {
  return (
    <Switch
      label="What to compare"
      options={modes}
      value={work.compare ?? "loadouts"}
      onChange={(compare) => change({ compare })}
    />
  );
}

function LoadoutCard({ desk, loadouts, index }: { desk: Desk; loadouts: Loadout[]; index: number }) {
  const { name, changes } = loadouts[index] ?? { name: "", changes: [] };
  const update = (parts: Partial<Loadout>) =>
    desk.change({ loadouts: replaced(loadouts, index, { name, changes, ...parts }) });
  const unused = settingsOf(desk.game, desk.draft).filter(
    ({ path }) => !changes.some((change) => change.path === path),
  );
  // The fight itself is the request's first scenario.
  const path = `scenarios.${index + 2}`;
  return (
    <li class="loadout">
      <input
        type="text"
        class="loadout-name"
        aria-label="Name of the loadout"
        placeholder="Name"
        value={name}
        onInput={(event) => update({ name: event.currentTarget.value })}
      />
      <div>
        {changes.map((change, at) => (
          <ChangeRow
            desk={desk}
            label={name}
            path={`${path}.${change.path}`}
            change={change}
            suggest={unchanged}
            gear={takesGear(desk.game)}
            onChange={(next) => update({ changes: replaced(changes, at, next) })}
          >
            <Button
              label={changes.length > 1 ? "Remove this change" : `Remove ${name}`}
              icon="remove"
              bare
              onClick={() =>
                changes.length > 1
                  ? update({ changes: without(changes, at) })
                  : desk.change({ loadouts: without(loadouts, index) })
              }
            />
          </ChangeRow>
        ))}
        <Mistake path={path} />
      </div>
      <Button
        label={`Add a change to ${name}`}
        icon="add"
        bare
        disabled={unused.length === 0}
        onClick={() => update({ changes: [...changes, ...unused.slice(0, 1).map(unchanged)] })}
      />
    </li>
  );
}

function loadoutsView(desk: Desk): View {
  const { game, draft, work, change } = desk;
  const { scenario, ...shared } = desk.fight;
  const loadouts = (work.loadouts ?? suggestedLoadouts(game, draft)).map(({ name, changes }) => ({
    name,
    changes: changes.map((each) => fitChange(game, draft, each)),
  }));
  const outfits = settingsOf(game, draft, takesGear(game)).filter(({ field }) => field === gearField);
  const outfitAt = (path: string) => outfits.find((setting) => setting.path === path);
  const scenarios = [{ name: "Current", changes: [] }, ...loadouts].map(({ name, changes }) => {
    // Gear is a list, which goes into the scenario itself.
    const dressed = changes.reduce((each, { path, value }) => {
      const outfit = outfitAt(path);
      return outfit ? withSetting(each, outfit, value) : each;
    }, draft);
    return {
      name,
      scenario: { ...scenarioOf(game, dressed), simulation: scenario.simulation },
      set: changes
        .filter(({ path, value }) => value.trim() && !outfitAt(path))
        .map(({ path, value }) => `${path}=${value}`),
    };
  });
  const fresh = {
    name: `Loadout ${scenarios.length}`,
    changes: [...outfits, ...settingsOf(game, draft)].slice(0, 1).map(unchanged),
  };
  return {
    question: { route: "compare", body: { scenarios, ...shared, metrics: metricsAsked(desk) } },
    controls: (
      <>
        <Asking question="Which loadout is better?">
          <ModeSwitch desk={desk} />
        </Asking>
        <p class="muted small">Each loadout is the fight as it stands, with these changes.</p>
        <ul class="loadouts">
          {loadouts.map((_, index) => (
            <LoadoutCard desk={desk} loadouts={loadouts} index={index} />
          ))}
        </ul>
        <footer class="row">
          <Button
            label="Add a loadout"
            icon="add"
            onClick={() => change({ loadouts: [...loadouts, fresh] })}
          />
          <Measure desk={desk} />
        </footer>
      </>
    ),
    choosesMetric: true,
    roughTrials: 300,
    results: (table: Table) => (
      <Unchanged by={table}>
        <CompareResults table={table} />
      </Unchanged>
    ),
  };
}

function mechanicsView(desk: Desk): View {
  const { catalogue, game, work, fight, change } = desk;
  const others = byTitle(catalogue).filter(({ name }) => name !== game.name);
  const chosen =
    work.games ??
    catalogue.rulesets
      .filter(({ duel, large, opens_on_battle }) => duel && !large && !opens_on_battle)
      .slice(0, gamesAtFirst)
      .flatMap(({ name }) => (name === game.name ? [] : name));
  const toggle = (name: string) =>
    change({ games: chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name] });
  return {
    question: { route: "mechanics", body: { ...fight, rulesets: chosen } },
    controls: (
      <>
        <Asking question="How does this game feel beside others?">
          <ModeSwitch desk={desk} />
        </Asking>
        <div class="row chips" role="group" aria-label="Games to compare">
          <span class="muted small">Set {game.title} beside</span>
          {others.map(({ name, title, summary }) => (
            <label class="chip" title={summary}>
              <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
              {title}
            </label>
          ))}
        </div>
      </>
    ),
    results: (mechanics: Mechanics) => (
      <Unchanged by={mechanics}>
        <MechanicsResults mechanics={mechanics} />
      </Unchanged>
    ),
  };
}

export function compareView(desk: Desk): View {
  return desk.work.compare === "mechanics" ? mechanicsView(desk) : loadoutsView(desk);
}
