// A draft holds a list or a record as its text in YAML's flow style. These take such a text apart and put it together.

import type { Field, Game, RecordKind } from "../api/types";
import { filledIn, only } from "./draft";
import type { Texts } from "./state";

export const isNested = ({ type }: Field) => type === "list" || type === "record";
export const isMap = (text: string) => text.trim().startsWith("{");

const tokens = /"(?:\\.|[^"\\])*"|(?<=^|[\s,[{])'(?:''|[^'])*'|[^]/g;

/** The pieces between the commas or semicolons that are outside brackets and quotes. */
function piecesOf(text: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const [token] of text.matchAll(tokens)) {
    depth += Number("[{(".includes(token)) - Number("]})".includes(token));
    pieces.push(...(depth === 0 && ",;".includes(token) ? [""] : [(pieces.pop() ?? "") + token]));
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

function unquoted(text: string): string {
  if (/^'.*'$/s.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  return /^".*"$/s.test(text) ? text.slice(1, -1).replaceAll(/\\(["\\])/g, "$1") : text;
}

/** Whatever is typed stays one value, even while it is only half typed. */
function quoted(text: string): string {
  const isPlain = /^[+-]?\w([\w .+%-]*[\w%])?$/.test(text) && !/^null$/i.test(text);
  return isPlain ? text : `"${text.replaceAll(/["\\]/g, "\\$&")}"`;
}

const inFlow = (field: Field | undefined, text: string) =>
  field && isNested(field) && /^(\[.*\]|\{.*\})$/s.test(text) ? text : quoted(text);

export function itemsIn(text: string): string[] {
  return text.trim() === "none" ? [] : piecesOf(text.trim().replace(/^\[(.*)\]$/s, "$1")).map(unquoted);
}

export const listText = (item: Field, items: string[]) =>
  `[${items.map((each) => inFlow(item, each)).join(", ")}]`;

/** A bare word among the keys is one that is true. */
export function keysIn(text: string): Texts {
  const entry = (piece: string): [string, string] => {
    const [, key = piece, value = "true"] = /^([^:]+):\s*(.*)$/s.exec(piece) ?? [];
    return [unquoted(key.trim()), unquoted(value)];
  };
  return Object.fromEntries(piecesOf(text.trim().replace(/^[[{](.*)[\]}]$/s, "$1")).map(entry));
}

/** A blank value is left out, and so takes its default. */
export function mapText(fields: Field[], values: Texts): string {
  const fieldOf = (key: string) => fields.find(({ name }) => name === key);
  const entries = Object.entries(filledIn(values)).map(
    ([key, text]) => `${key}: ${inFlow(fieldOf(key), text)}`,
  );
  return `{${entries.join(", ")}}`;
}

export const kindOf = (game: Game, field: Field) =>
  game.records.find(({ name }) => name === (field.item ?? field).record);

/** A record as the form edits it: the one of its table that it starts from, and the values that were written. */
export interface Written {
  base?: RecordKind["table"][number];
  values: Texts;
}

/** A kind that has a field of its own name leaves no key to name a record of its table. */
const hasNoBaseKey = (kind: RecordKind) => kind.fields.some(({ name }) => name === kind.name);
const folded = (name: string) => name.toLowerCase().replaceAll(/[\s-]/g, "_");

export function recordIn(kind: RecordKind, text: string): Written {
  const find = (name = "") =>
    kind.table.find(({ id }) => id === name) ??
    kind.table.find((each) => [each.id, each.name].map(folded).includes(folded(name)));
  if (!isMap(text)) return { base: find(text), values: find(text) ? {} : { [kind.name]: text } };
  const values = keysIn(text);
  const base = hasNoBaseKey(kind) || !values[kind.name] ? undefined : find(values[kind.name]);
  return { base, values: base ? only(values, (name) => name !== kind.name) : values };
}

export function recordText(kind: RecordKind, { base, values }: Written): string {
  if (!base) return mapText(kind.fields, values);
  if (Object.keys(filledIn(values)).length === 0) return base.id;
  const from = hasNoBaseKey(kind) ? { name: base.id, ...base.values } : { [kind.name]: base.id };
  return mapText(kind.fields, { ...from, ...filledIn(values) });
}
