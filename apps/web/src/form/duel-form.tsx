import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import { type Side, sides } from "../results/types";
import { asUnit, listedUnit, matters, perSide, unitName, usualValue } from "../state/draft";
import { inPlaceOf } from "../state/following";
import type { Texts } from "../state/state";
import { AddUnit } from "./add-unit";
import { FieldInput, FieldLabel } from "./field-input";
import { Gear } from "./gear";
import { More } from "./more";
import { Mistake, useEverWrong } from "./problems";
import { useScale } from "./slider";
import { renaming, UnitPicker } from "./unit-picker";
import { duelStats, entryOfUnit, type FormProps, unitChoices } from "./units";

function StatRow({ game, draft, field, onChange }: FormProps & { field: Field }) {
  const entry = perSide((side) => draft[side][0] ?? {});
  const usual = perSide((side) => usualValue(game, entry[side], field));
  const scale = useScale(
    field,
    sides.map((side) => entry[side][field.name] || usual[side]),
  );
  const wasWrong = useEverWrong();
  const shown = perSide(
    (side) => wasWrong(`${side}.${field.name}`) || matters(game, draft, side, entry[side], field),
  );
  if (!shown.attacker && !shown.defender) return null;
  return (
    <div class="duel-row">
      <FieldLabel field={field} />
      {sides.map((side) => (
        <div class={side}>
          {shown[side] && (
            <FieldInput
              field={field}
              path={`${side}.${field.name}`}
              label={`${game.sides[side].name}: ${titleOf(field.name)}`}
              text={entry[side][field.name]}
              usual={usual[side]}
              scale={scale}
              onChange={(text) => onChange({ ...draft, [side]: [{ ...entry[side], [field.name]: text }] })}
            />
          )}
        </div>
      ))}
    </div>
  );
}

/** One unit against another: a row for each stat, and a column for each side. */
export function DuelForm(props: FormProps) {
  const { game, draft, onChange } = props;
  const [main, more] = duelStats(game);
  const entryOf = (side: Side) => draft[side][0] ?? {};
  const replace = (side: Side, entry: Texts) => onChange({ ...draft, [side]: [entry] });
  const row = (field: Field) => <StatRow key={field.name} field={field} {...props} />;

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
                choices={() =>
                  unitChoices(game, (unit) =>
                    replace(side, inPlaceOf(entryOf(side), asUnit(game, entryOf(side), entryOfUnit(unit)))),
                  )
                }
                otherwise={(name) => renaming(name, () => replace(side, { ...entryOf(side), name }))}
              />
            )}
            <input
              type="text"
              name={`${side}.name`}
              aria-label={`${game.sides[side].name}: Name`}
              autocomplete="off"
              placeholder="Name"
              value={entryOf(side).name ?? ""}
              onInput={(event) => replace(side, { ...entryOf(side), name: event.currentTarget.value })}
            />
            <Mistake path={side} />
            <Mistake path={`${side}.name`} />
            <Mistake path={`${side}.unit`} />
            <Gear
              owner={unitName(game, side, entryOf(side))}
              path={side}
              entry={entryOf(side)}
              onChange={(entry) => replace(side, entry)}
            />
            {game.tactics && (
              <AddUnit
                {...{ game, side }}
                entries={draft[side]}
                onChange={(entries) => onChange({ ...draft, [side]: entries })}
              />
            )}
          </div>
        ))}
      </div>
      {main.map(row)}
      <More fields={more} owners={sides} entries={sides.map(entryOf)} show={(fields) => fields.map(row)} />
    </>
  );
}
