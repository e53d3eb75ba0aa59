import { useRef, useState } from "preact/hooks";

import type { Side } from "../results/types";
import { rulesOf, sideInWords, takesSeveral } from "../state/draft";
import type { Texts } from "../state/state";
import { same } from "../state/storage";
import { Button } from "../ui/button";
import { replaced, without } from "../ui/lists";
import { AddUnit, type EntriesProps } from "./add-unit";
import { FieldList } from "./field-list";
import { Mistake } from "./problems";
import { Targets } from "./tactics";
import { UnitCard } from "./unit-card";
import { UnitPicker } from "./unit-picker";
import type { FormProps } from "./units";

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

  const isEmpty = draft[side].length === 0;
  const section = useRef<HTMLElement>(null);
  const clear = () => {
    setWaves([]);
    // The box is about to move up to this button, which is in sight.
    section.current
      ?.querySelector<HTMLElement>(".add-unit :is(input, button)")
      ?.focus({ preventScroll: true });
  };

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
    <section class={`${side} side-head army`} aria-label={name} ref={section}>
      <header class="row">
        <h2>{name}</h2>
        {several && <Button label={`Clear ${name}`} icon="clear" bare disabled={isEmpty} onClick={clear} />}
        {game.tactics && <Targets {...{ game, draft, side, onChange }} />}
      </header>
      <Mistake path={side} />
      {waves.map(wave)}
      {game.tactics && side === "defender" && !isEmpty && (
        <Button label="Add a wave" icon="add" onClick={() => setWaves([...waves, ...waves.slice(-1)])} />
      )}
      <FieldList
        fields={rulesOf(game, side)}
        owner="rules"
        values={draft.rules}
        onChange={(rules) => onChange({ ...draft, rules })}
      />
    </section>
  );
}
