import { useRef } from "preact/hooks";

import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import {
  asUnit,
  countField,
  entryName,
  filledIn,
  listedUnit,
  matters,
  takesSeveral,
  unitName,
  unitPath,
  usualValue,
} from "../state/draft";
import { inPlaceOf } from "../state/following";
import { numberIn, within } from "../state/numbers";
import type { Draft, Texts } from "../state/state";
import { Button } from "../ui/button";
import { moved, replaced, without } from "../ui/lists";
import type { EntriesProps } from "./add-unit";
import { FieldInput } from "./field-input";
import { Gear } from "./gear";
import { More } from "./more";
import { Mistake, useEverWrong } from "./problems";
import { StatGrid } from "./stat-grid";
import { renaming, UnitPicker } from "./unit-picker";
import { entryOfUnit, entryStats, keyStatsInWords, unitChoices, withCopy } from "./units";

interface Props extends EntriesProps {
  draft: Draft;
  index: number;
  /** How many entries the earlier waves hold. */
  before: number;
}

/** To draw more than these for each unit, folded away, would slow every keystroke. */
const slowFields = 24;

/** One entry of a side: who it is, how many, and its place in the list. */
export function UnitCard({ game, draft, side, entries, index, before, onChange }: Props) {
  const card = useRef<HTMLLIElement>(null);
  const entry = entries[index] ?? {};
  const count = countField(game);
  const path = unitPath(game, draft, side, before + index);
  const name = entryName(game, draft, side, before + index);
  const inWaves = side === "defender" && Boolean(draft.waves?.length);
  const wasWrong = useEverWrong();
  const [main, more] = entryStats(game, side, entry).map((fields) =>
    fields.filter((field) => wasWrong(`${path}.${field.name}`) || matters(game, draft, side, entry, field)),
  ) as [Field[], Field[]];
  const replace = (unit: Texts) => onChange(replaced(entries, index, unit));

  const input = (field: Field) => (
    <FieldInput
      field={field}
      path={`${path}.${field.name}`}
      label={`${name}: ${titleOf(field.name)}`}
      text={entry[field.name]}
      usual={usualValue(game, entry, field)}
      onChange={(text) => replace({ ...entry, [field.name]: text })}
    />
  );
  const grid = (fields: Field[]) => (
    <StatGrid
      {...{ fields, path, owner: name, values: entry }}
      usual={(field) => usualValue(game, entry, field)}
      onChange={replace}
    />
  );
  const step = (field: Field, words: string, by: number) => {
    const now = numberIn(entry.count || usualValue(game, entry, field)) ?? 1;
    const next = within(field, now + by, 1);
    return (
      <Button
        label={`One ${words} ${name}`}
        icon={by > 0 ? "add" : "less"}
        bare
        disabled={next === now}
        onClick={() => replace({ ...entry, count: String(next) })}
      />
    );
  };
  /** The focus goes to the same button on another card, so that a key can be pressed again. */
  const focusOn = (at: number, button: number) => {
    const buttons = card.current?.parentElement?.children[at]?.querySelectorAll<HTMLElement>(".place button");
    [...(buttons ?? [])].at(button)?.focus();
  };
  const move = (words: string, icon: "up" | "down", to: number) => (
    <Button
      label={`Move ${name} ${words}`}
      icon={icon}
      bare
      disabled={to < 0 || to >= entries.length}
      onClick={() => {
        focusOn(to, Number(icon === "down"));
        onChange(moved(entries, index, to));
      }}
    />
  );
  const remove = () => {
    if (entries.length > 1) focusOn(Math.min(index, entries.length - 2), -1);
    else card.current?.closest(".wave")?.querySelector<HTMLElement>(".add-unit :is(input, button)")?.focus();
    onChange(without(entries, index));
  };

  return (
    <li class="unit" ref={card}>
      <div class="unit-head">
        {entry.unit || (game.roster.units.length > 0 && !takesSeveral(game, side)) ? (
          <UnitPicker
            label="Change unit"
            current={unitName(game, side, entry)}
            choices={() =>
              unitChoices(game, (unit) => replace(inPlaceOf(entry, asUnit(game, entry, entryOfUnit(unit)))))
            }
            otherwise={(typed) => renaming(typed, () => replace({ ...entry, name: typed }))}
          />
        ) : (
          <input
            type="text"
            aria-label="Name"
            autocomplete="off"
            placeholder={name}
            value={entry.name ?? ""}
            onInput={(event) => replace({ ...entry, name: event.currentTarget.value })}
          />
        )}
        {count && (
          <div class="stepper">
            {step(count, "fewer", -1)}
            {input(count)}
            {step(count, "more", 1)}
          </div>
        )}
      </div>
      {path !== side && <Mistake path={path} />}
      {["unit", "name", ...(count ? ["count"] : [])].map((key) => (
        <Mistake path={`${path}.${key}`} />
      ))}
      {grid(main)}
      <Gear owner={name} path={path} entry={entry} onChange={replace} />
      <div class="unit-foot">
        <div class="place">
          {move("earlier", "up", index - 1)}
          {move("later", "down", index + 1)}
          {takesSeveral(game, side) && (
            <Button
              label={`Copy ${name}`}
              icon="copy"
              bare
              onClick={() => onChange(withCopy(game, side, entries, index))}
            />
          )}
          <Button
            label={`Remove ${name}`}
            icon="remove"
            bare
            disabled={entries.length === 1 && (!takesSeveral(game, side) || inWaves)}
            onClick={remove}
          />
        </div>
        <More
          label={
            (main.length === 0 &&
              keyStatsInWords(game, { ...listedUnit(game, entry)?.stats, ...filledIn(entry) })) ||
            undefined
          }
          fields={more}
          lazy={more.length > slowFields}
          owners={[path]}
          entries={[entry]}
          show={grid}
        />
      </div>
    </li>
  );
}
