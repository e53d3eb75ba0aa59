import { useState } from "preact/hooks";

import { titleOf } from "../results/words";
import type { Side } from "../results/types";
import { sideInWords, takesSeveral } from "../state/draft";
import type { Texts } from "../state/state";
import { same } from "../state/storage";
import { Button } from "../ui/button";
import { replaced, without } from "../ui/lists";
import { AddUnit, type EntriesProps } from "./add-unit";
import { Mistake } from "./problems";
import { UnitCard } from "./unit-card";
import { UnitPicker } from "./unit-picker";
import type { FormProps } from "./units";

const tacticWords: Record<string, string> = {
  first: "The first listed",
  last: "The last listed",
  random: "Any, at random",
  weakest: "The weakest",
  strongest: "The strongest",
};

function Tactics({ game, draft, side, onChange }: FormProps & { side: Side }) {
  return (
    <label class="inline">
      Targets
      <select
        name={`tactics.${side}`}
        aria-label={`${game.sides[side].name}: Targets`}
        value={draft.tactics?.[side] ?? ""}
        onChange={(event) =>
          onChange({ ...draft, tactics: { ...draft.tactics, [side]: event.currentTarget.value } })
        }
      >
        <option value="">As usual</option>
        {game.tactics?.names.map((name) => (
          <option value={name}>{tacticWords[name] ?? titleOf(name)}</option>
        ))}
      </select>
    </label>
  );
}

/** The roster's ready-made sides. The box names the one that the list matches. */
function GroupPicker({ game, side, entries, onChange }: EntriesProps) {
  const sorted = (units: Texts[]) => units.map((entry) => Object.entries(entry).sort());
  const { groups } = game.roster;
  // Several may hold the same units, and the one that was chosen should be the one to stay on show.
  const [chosen, setChosen] = useState("");
  const matching = groups.filter((group) => same(sorted(group.units), sorted(entries)));
  return (
    <UnitPicker
      label="Choose a whole side"
      current={(matching.find(({ id }) => id === chosen) ?? matching[0])?.name}
      choices={() =>
        groups.map(({ id, name, units }) => ({
          name,
          detail: sideInWords(game, side, units),
          pick: () => {
            setChosen(id);
            onChange(units);
          },
        }))
      }
    />
  );
}

/** One side of a battle. The defender's may be several waves. */
export function ArmyForm({ game, draft, side, onChange }: FormProps & { side: Side }) {
  const { name } = game.sides[side];
  const waves = side === "defender" ? [draft.defender, ...(draft.waves ?? [])] : [draft.attacker];
  const setWaves = ([first = [], ...later]: Texts[][]) =>
    onChange({ ...draft, [side]: first, ...(side === "defender" && { waves: later }) });
  const several = takesSeveral(game, side);
  const hasGroups =
    game.roster.groups.length > 0 && several && (side === "defender" || game.tactics !== null);

  const wave = (entries: Texts[], number: number) => {
    const list = {
      game,
      side,
      entries,
      onChange: (next: Texts[]) => setWaves(replaced(waves, number, next)),
    };
    const before = waves.slice(0, number).flat().length;
    return (
      <div class="wave" role="group" aria-label={waves.length > 1 ? `Wave ${number + 1}` : "Units"}>
        {waves.length > 1 && (
          <header class="row">
            <h3>Wave {number + 1}</h3>
            <Button
              label={`Remove wave ${number + 1}`}
              icon="remove"
              bare
              onClick={() => setWaves(without(waves, number))}
            />
          </header>
        )}
        {hasGroups && <GroupPicker {...list} />}
        <ol>
          {entries.map((_, index) => (
            <UnitCard {...list} {...{ draft, index, before }} />
          ))}
        </ol>
        {several && <AddUnit {...list} />}
      </div>
    );
  };

  return (
    <section class={`${side} side-head army`} aria-label={name}>
      <header class="row">
        <h2>{name}</h2>
        {game.tactics && <Tactics {...{ game, draft, side, onChange }} />}
      </header>
      <Mistake path={side} />
      {waves.map(wave)}
      {game.tactics && side === "defender" && (
        <Button label="Add a wave" icon="add" onClick={() => setWaves([...waves, ...waves.slice(-1)])} />
      )}
    </section>
  );
}
