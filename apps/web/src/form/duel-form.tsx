import type { Field, Game } from "../api/types";
import { titleOf } from "../results/format";
import { type Side, sides } from "../results/types";
import { listedUnit, perSide, usualValue } from "../state/draft";
import type { Draft, Texts } from "../state/state";
import { FieldInput, FieldLabel } from "./field-input";
import { More } from "./more";
import { Mistake } from "./problems";
import { useScale } from "./slider";
import { UnitPicker } from "./unit-picker";
import { splitStats, unitChoices } from "./units";

interface Props {
  game: Game;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

interface RowProps {
  game: Game;
  draft: Draft;
  field: Field;
  set: (side: Side, name: string, text: string) => void;
}

function StatRow({ game, draft, field, set }: RowProps) {
  const typed = perSide((side) => draft[side][0]?.[field.name]);
  const usual = perSide((side) => usualValue(game, draft[side][0] ?? {}, field));
  const scale = useScale(
    field,
    sides.map((side) => typed[side] || usual[side]),
  );
  return (
    <div class="duel-row">
      <FieldLabel field={field} />
      {sides.map((side) => (
        <div class={side}>
          <FieldInput
            field={field}
            path={`${side}.${field.name}`}
            label={`${game.sides[side].name}: ${titleOf(field.name)}`}
            text={typed[side]}
            usual={usual[side]}
            scale={scale}
            onChange={(text) => set(side, field.name, text)}
          />
        </div>
      ))}
    </div>
  );
}

/** One unit against another: a row for each stat, and a column for each side. */
export function DuelForm({ game, draft, onChange }: Props) {
  const [main, more] = splitStats(game, false);
  const entryOf = (side: Side) => draft[side][0] ?? {};
  const replace = (side: Side, entry: Texts) => onChange({ ...draft, [side]: [entry] });
  const set = (side: Side, name: string, text: string) => replace(side, { ...entryOf(side), [name]: text });

  const row = (field: Field) => (
    <StatRow key={field.name} game={game} draft={draft} field={field} set={set} />
  );

  return (
    <>
      <div class="duel-row">
        {sides.map((side) => (
          <div class={`${side} side-head`}>
            <h2>{game.sides[side].name}</h2>
            {game.roster.units.length > 0 && (
              <UnitPicker
                label={`Find the ${game.sides[side].name.toLowerCase()}`}
                current={listedUnit(game, entryOf(side))?.name}
                choices={unitChoices(game, (entry) => replace(side, entry))}
              />
            )}
            <input
              type="text"
              name={`${side}.name`}
              aria-label={`${game.sides[side].name}: Name`}
              autocomplete="off"
              placeholder="Name"
              value={entryOf(side).name ?? ""}
              onInput={(event) => set(side, "name", event.currentTarget.value)}
            />
            <Mistake path={side} />
            <Mistake path={`${side}.name`} />
            <Mistake path={`${side}.unit`} />
          </div>
        ))}
      </div>
      {main.map(row)}
      <More fields={more} owners={sides} entries={sides.map(entryOf)}>
        {more.map(row)}
      </More>
    </>
  );
}
