// The stats and rules of a fight as one list, from which Compare and Sweep choose.

import type { Field, Game } from "../api/types";
import { titleOf } from "../results/words";
import { type Side, sides } from "../results/types";
import { entriesOf, entryFields, entryName, matters, unitPath, valueOf, withEachEntry } from "./draft";
import type { Change, Draft } from "./state";

export interface Setting {
  path: string;
  /** The name of its unit, or "Rules". */
  owner: string;
  side?: Side;
  /** Its unit's place in the side, from 0. */
  index?: number;
  field: Field;
  value: string;
}

/** A field that no ruleset declares. */
export function plainField(name: string, type: Field["type"], more: Partial<Field> = {}): Field {
  const unbounded = { min: null, above: null, max: null, default: null, required: false, has_example: false };
  return {
    name,
    type,
    role: "none",
    names: [],
    only_with: [],
    takes: "",
    unit: "",
    help: "",
    ...unbounded,
    ...more,
  };
}

/** What a unit wears, one item to a line. */
export const gearField = plainField("gear", "text");

/** With `gear`, what each unit wears is one too. */
export function settingsOf(game: Game, draft: Draft, gear = false): Setting[] {
  const fields = [...entryFields(game), ...(gear && draft.items?.length ? [gearField] : [])];
  const stats = sides.flatMap((side) =>
    entriesOf(draft, side).flatMap((entry, index) =>
      fields
        .filter((field) => matters(game, draft, side, entry, field))
        .map((field) => ({
          path: `${unitPath(game, draft, side, index)}.${field.name}`,
          owner: entryName(game, draft, side, index),
          ...{ side, index, field },
          value: valueOf(game, entry, field),
        })),
    ),
  );
  const rules = game.rules.map((field) => ({
    path: `rules.${field.name}`,
    owner: "Rules",
    field,
    value: draft.rules[field.name]?.trim() || (field.default ?? ""),
  }));
  const named = Object.entries(draft.let ?? {}).map(([name, value]) => ({
    path: `let.${name}`,
    owner: "Named value",
    field: plainField(name, /^\d+$/.test(value) ? "whole" : "real"),
    value,
  }));
  return [...stats, ...rules, ...named];
}

export function settingLabel({ owner, field }: Setting): string {
  return `${owner}: ${titleOf(field.name).toLowerCase()}`;
}

/** The change, still aimed at a side's first unit after the side has gained or lost others. */
export function fitChange(game: Game, draft: Draft, change: Change): Change {
  const [, owner, stat = ""] = /^(\w+)(?:\.1)?\.(\D[^.]*)$/.exec(change.path) ?? [];
  const side = sides.find((each) => each === owner);
  return side ? { ...change, path: `${unitPath(game, draft, side, 0)}.${stat}` } : change;
}

/** The draft with one of its settings at another value. */
export function withSetting(draft: Draft, { path, side, index, field }: Setting, value: string): Draft {
  if (!side) {
    const owner = path.startsWith("let.") ? "let" : "rules";
    return { ...draft, [owner]: { ...draft[owner], [field.name]: value } };
  }
  return withEachEntry(draft, (entry, its, place) =>
    its === side && place === index ? { ...entry, [field.name]: value } : entry,
  );
}
