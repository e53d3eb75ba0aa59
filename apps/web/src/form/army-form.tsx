import type { Field, Game } from "../api/types";
import { titleOf } from "../results/format";
import type { Side } from "../results/types";
import { listedUnit, unitName, unitPath, usualValue } from "../state/draft";
import type { Texts } from "../state/state";
import { Button } from "../ui/button";
import { moved, replaced, without } from "../ui/lists";
import { FieldInput } from "./field-input";
import { More } from "./more";
import { Mistake } from "./problems";
import { UnitPicker } from "./unit-picker";
import { splitStats, unitChoices } from "./units";

interface Props {
  game: Game;
  side: Side;
  entries: Texts[];
  onChange: (entries: Texts[]) => void;
}

function UnitCard({ game, side, entries, index, onChange }: Props & { index: number }) {
  const [main, more] = splitStats(game, true);
  const entry = entries[index] ?? {};
  const path = unitPath(game, side, index);
  const name = unitName(game, side, entry);
  // A lone number, such as a count, needs no label and goes beside the name.
  const inHead = main.length === 1 && main[0]?.name === game.bare_number;
  const replace = (unit: Texts) => onChange(replaced(entries, index, unit));

  const input = (field: Field) => (
    <label key={field.name} class="stat" title={field.help || titleOf(field.name)}>
      <span>{titleOf(field.name)}</span>
      <FieldInput
        field={field}
        path={`${path}.${field.name}`}
        label={`${name}: ${titleOf(field.name)}`}
        text={entry[field.name]}
        usual={usualValue(game, entry, field)}
        onChange={(text) => replace({ ...entry, [field.name]: text })}
      />
    </label>
  );
  const move = (words: string, icon: "up" | "down", to: number) => (
    <Button
      label={`Move ${name} ${words}`}
      icon={icon}
      bare
      disabled={to < 0 || to >= entries.length}
      onClick={() => onChange(moved(entries, index, to))}
    />
  );

  return (
    <li class="unit">
      <div class="unit-head">
        {game.roster.units.length > 0 ? (
          <UnitPicker
            label="Change unit"
            current={entry.name ?? listedUnit(game, entry)?.name}
            choices={unitChoices(game, replace)}
          />
        ) : (
          <input
            type="text"
            aria-label="Name"
            placeholder="Name"
            value={entry.name ?? ""}
            onInput={(event) => replace({ ...entry, name: event.currentTarget.value })}
          />
        )}
        {inHead && main.map(input)}
        {entries.length > 1 && (
          <>
            {move("earlier", "up", index - 1)}
            {move("later", "down", index + 1)}
            <Button
              label={`Remove ${name}`}
              icon="remove"
              bare
              onClick={() => onChange(without(entries, index))}
            />
          </>
        )}
      </div>
      {game.sides[side].several && <Mistake path={path} />}
      <Mistake path={`${path}.unit`} />
      {inHead ? <Mistake path={`${path}.${game.bare_number}`} /> : <div class="stats">{main.map(input)}</div>}
      <More fields={more} owners={[path]} entries={[entry]}>
        <div class="stats">{more.map(input)}</div>
      </More>
    </li>
  );
}

/** One side of a game in which a side may be several units. */
export function ArmyForm(props: Props) {
  const { game, side, entries, onChange } = props;
  const { name, several } = game.sides[side];
  const add = (entry: Texts) => onChange([...entries, entry]);
  const groups = game.roster.groups.map((group) => ({
    name: group.name,
    detail: group.units.map((entry) => unitName(game, side, entry)).join(", "),
    pick: () => onChange(group.units),
  }));
  return (
    <section class={`${side} side-head army`} aria-label={name}>
      <h2>{name}</h2>
      {several && side === "defender" && groups.length > 0 && (
        <UnitPicker label="Choose a whole side" choices={groups} />
      )}
      <Mistake path={side} />
      <ol>
        {entries.map((_, index) => (
          <UnitCard {...props} index={index} />
        ))}
      </ol>
      {several &&
        (game.roster.units.length > 0 ? (
          <UnitPicker label="Add a unit" choices={unitChoices(game, add)} />
        ) : (
          <Button label="Add a unit" icon="add" onClick={() => add({ ...entries.at(-1) })} />
        ))}
    </section>
  );
}
