import type { Field, Game, ListedUnit } from "../api/types";
import { titleOf } from "../results/words";
import { type Side, sides } from "../results/types";
import { countField, listedUnit, only, spelledOut, unitName } from "../state/draft";
import { isNested } from "../state/nested";
import { isNumeric } from "../state/numbers";
import type { Draft, Texts } from "../state/state";
import { same } from "../state/storage";
import type { Choice } from "./unit-picker";

/** What each part of the fight's form works from. */
export interface FormProps {
  game: Game;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

const fewStats = 7;

const split = (fields: Field[], isMain: (field: Field) => boolean) =>
  [fields.filter(isMain), fields.filter((field) => !isMain(field))] as const;

const setsIt = (entries: Texts[], { name }: Field) => entries.some((entry) => name in entry);
const inExample = (game: Game, field: Field) => sides.some((side) => setsIt(game.example[side], field));
const listedInExample = (game: Game, side: Side) => game.example[side].filter(({ unit }) => unit);

const withStatus = ({ stats, status }: Game) => (status ? [...stats, status] : stats);

/** Lists need more room than a duel's columns have. */
export const hasLists = (game: Game) => game.stats.some(isNested);

/** The stats of a duel to show at once, and those that wait behind "More stats". */
export function duelStats(game: Game) {
  return split(
    withStatus(game),
    (field) =>
      field !== game.status &&
      (game.stats.length <= fewStats ||
        field.required ||
        field.role !== "none" ||
        inExample(game, field) ||
        field.only_with.length > 0),
  );
}

/** The same for an entry in a list. The roster says most of what there is to say about one of its units. */
export function entryStats(game: Game, side: Side, entry: Texts) {
  const listed = listedUnit(game, entry)?.stats ?? {};
  const isMain = (field: Field) =>
    entry.unit
      ? setsIt(listedInExample(game, side), field) || (field.required && !(field.name in listed))
      : field.required ||
        field.role !== "none" ||
        (hasLists(game) && field.type !== "flag" && setsIt(game.example[side], field)) ||
        // A list that only the other side's example fills is for that side.
        (field.has_example && !(isNested(field) && inExample(game, field)));
  return split(
    withStatus(game).filter((field) => field !== countField(game)),
    isMain,
  );
}

/** "Health 7 · Armor class 15". */
export function keyStatsInWords(game: Game, stats: Texts): string {
  return game.stats
    .filter(
      (field) =>
        (field.role !== "none" || ((field.required || field.has_example) && isNumeric(field))) &&
        stats[field.name],
    )
    .map((field) => `${titleOf(field.name)}\u00a0${stats[field.name] ?? ""}`)
    .join(" · ");
}

/** The unit as an entry. One that an earlier roster hides has to be spelled out. */
export const entryOfUnit = ({ id, name, stats, hidden }: ListedUnit): Texts =>
  hidden ? { name, ...stats } : { unit: id };

/**
 * The entry of a unit that joins a side. A number that the roster leaves open and each of the example's units on
 * that side is given, such as a level, starts as that of the unit before it.
 */
export function joining(game: Game, side: Side, entries: Texts[], unit: ListedUnit): Texts {
  const example = listedInExample(game, side);
  const isShared = (name: string) =>
    !(name in unit.stats) &&
    game.stats.some((field) => field.name === name && isNumeric(field) && field.role === "none") &&
    name !== countField(game)?.name &&
    example.length > 0 &&
    example.every((entry) => name in entry);
  return { ...entryOfUnit(unit), ...(!unit.from && only(entries.at(-1) ?? example[0] ?? {}, isShared)) };
}

export function unitChoices(game: Game, pick: (unit: ListedUnit, count?: string) => void): Choice[] {
  return game.roster.units.map((unit) => ({
    ...{ id: unit.id, name: unit.name },
    detail: [unit.from, keyStatsInWords(game, unit.stats)].filter(Boolean).join(" · "),
    pick: (count) => pick(unit, count),
  }));
}

/** A side with one more entry. One that is the same as the last only raises its count. */
export function withEntry(game: Game, entries: Texts[], kind: Texts, count?: string): Texts[] {
  if (!countField(game)) return [...entries, ...Array<Texts>(Math.min(Number(count ?? 1), 20)).fill(kind)];
  const last = entries.at(-1) ?? {};
  const total = Number(last.count ?? 1) + Number(count ?? 1);
  return same(
    only(last, (name) => name !== "count"),
    kind,
  ) && Number.isInteger(total)
    ? [...entries.slice(0, -1), { ...last, count: String(total) }]
    : [...entries, { ...kind, ...(count && { count }) }];
}

/** A unit of the user's own, which starts with the stats of the game's example. */
export function newUnit(game: Game, side: Side, name: string): Texts {
  const [example = {}] = game.example[side];
  // A keyword that is folded away would come along unnoticed.
  const [, rare] = entryStats(game, side, {});
  const isKeyword = (stat: string) =>
    !example.unit && rare.some((field) => field.name === stat && field.type === "flag");
  return { ...only(spelledOut(game, example), (stat) => stat !== "count" && !isKeyword(stat)), name };
}

/** A side with a copy of one entry after it, under a name of its own. */
export function withCopy(game: Game, side: Side, entries: Texts[], index = entries.length - 1): Texts[] {
  const entry = entries[index] ?? {};
  const names = entries.map((each) => unitName(game, side, each));
  const stem = unitName(game, side, entry).replace(/ \d+$/, "");
  let number = 2;
  while (names.includes(`${stem} ${number}`)) number++;
  return [
    ...entries.slice(0, index + 1),
    { ...entry, name: `${stem} ${number}` },
    ...entries.slice(index + 1),
  ];
}
