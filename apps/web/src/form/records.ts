// What to show of a kind of record, which may have dozens of fields.

import type { Field, Game, RecordKind } from "../api/types";
import { sides } from "../results/types";
import { titleOf } from "../results/words";
import { isMap, isNested, itemsIn, keysIn, kindOf, type Written } from "../state/nested";
import type { Texts } from "../state/state";

const fewFields = 5;
const known = new WeakMap<RecordKind, Field[]>();

/** A record's name has a box of its own, unless it is more than text. */
export const ownFields = ({ fields }: RecordKind) =>
  fields.filter(({ name, type }) => name !== "name" || type !== "text");

/** The values of each record of this kind in the game's table, example and roster. */
function samplesOf(game: Game, kind: RecordKind): Texts[] {
  const units = [
    ...sides.flatMap((side) => game.example[side]),
    ...game.roster.units.map(({ stats }) => stats),
  ];
  const lists = game.stats.filter((stat) => kindOf(game, stat) === kind);
  const texts = units.flatMap((unit) => lists.flatMap(({ name }) => itemsIn(unit[name] ?? "")));
  return [...kind.table.map(({ values }) => values), ...texts.filter(isMap).map(keysIn)];
}

/** Those that every record needs, and then those that the game's own records set most often. */
export function mainFields(game: Game, kind: RecordKind): Field[] {
  const choose = () => {
    const fields = ownFields(kind);
    const samples = samplesOf(game, kind);
    const isPlain = (field: Field) => field.type !== "flag" && !isNested(field);
    const merit = (field: Field) =>
      field.required || field.has_example
        ? Infinity
        : samples.filter((values) => field.name in values).length + Number(isPlain(field)) / 2;
    const most = [...fields].sort((a, b) => merit(b) - merit(a) || 0).slice(0, fewFields);
    return fields.filter((field) => field.required || most.includes(field));
  };
  if (!known.has(kind)) known.set(kind, choose());
  return known.get(kind) ?? [];
}

/** "Water · Special · Power 90". */
export function recordInWords(fields: Field[], values: Texts): string {
  const words = ({ name, type }: Field, value: string) => {
    if (type === "flag") return value === "true" ? titleOf(name) : `Not ${titleOf(name).toLowerCase()}`;
    if (type === "choice") return value === "none" ? "" : titleOf(value);
    return isMap(value) || value.startsWith("[") ? "" : `${titleOf(name)} ${value}`;
  };
  return fields
    .flatMap((field) => (values[field.name] && words(field, values[field.name] ?? "")) || [])
    .join(" · ");
}

/** One that can fight at once, where its kind's fields suggest how. */
export function newRecord(kind: RecordKind, name: string): Written {
  const first = (field: Field) => field.names[0] ?? (isNested(field) ? "" : String(field.min ?? 1));
  const needed = ownFields(kind).filter(({ required }) => required);
  return { values: { name, ...Object.fromEntries(needed.map((field) => [field.name, first(field)])) } };
}
