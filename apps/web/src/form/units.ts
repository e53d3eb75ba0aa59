import type { Field, Game } from "../api/types";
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

const inExample = (game: Game, { name }: Field, from: (entry: Texts) => boolean = () => true) =>
  sides.some((side) => game.example[side].some((entry) => from(entry) && name in entry));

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
export function entryStats(game: Game, entry: Texts) {
  const listed = listedUnit(game, entry)?.stats ?? {};
  const isMain = (field: Field) =>
    entry.unit
      ? inExample(game, field, ({ unit }) => Boolean(unit)) || (field.required && !(field.name in listed))
      : field.required ||
        field.role !== "none" ||
        field.has_example ||
        (hasLists(game) && inExample(game, field));
  return split(
    withStatus(game).filter((field) => field !== countField(game)),
    isMain,
  );
}

/** "Health 7 · Armor class 15". */
export function keyStatsInWords(game: Game, stats: Texts): string {
  return game.stats
    .filter((field) => (field.role !== "none" || (field.required && isNumeric(field))) && stats[field.name])
    .map((field) => `${titleOf(field.name)} ${stats[field.name] ?? ""}`)
    .join(" · ");
}

/** `pick` gets the unit as an entry. One that an earlier roster hides has to be spelled out. */
export function unitChoices(game: Game, pick: (kind: Texts, count?: string) => void): Choice[] {
  return game.roster.units.map(({ id, name, stats, from, hidden }) => ({
    ...{ id, name },
    detail: [from, keyStatsInWords(game, stats)].filter(Boolean).join(" · "),
    pick: (count) => pick(hidden ? { name, ...stats } : { unit: id }, count),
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
  return { ...only(spelledOut(game, game.example[side][0] ?? {}), (stat) => stat !== "count"), name };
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
