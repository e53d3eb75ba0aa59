import type { Field, Game } from "../api/types";
import { titleOf } from "../results/format";
import { type Side, sides } from "../results/types";
import { countField } from "../state/draft";
import { isNumeric } from "../state/numbers";
import type { Draft, Texts } from "../state/state";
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

/** The stats of a duel to show at once, and those that wait behind "More stats". */
export function duelStats(game: Game) {
  return split(
    game.stats,
    (field) =>
      game.stats.length <= fewStats ||
      field.required ||
      field.role !== "none" ||
      inExample(game, field) ||
      field.only_with.length > 0,
  );
}

/** The same for an entry in a list. The roster says most of what there is to say about one of its units. */
export function entryStats(game: Game, entry: Texts) {
  return split(
    game.stats.filter((field) => field !== countField(game)),
    (field) => (entry.unit ? inExample(game, field, ({ unit }) => Boolean(unit)) : field.required),
  );
}

/** "Health 7 · Armor class 15". */
export function keyStatsInWords(game: Game, stats: Texts): string {
  return game.stats
    .filter((field) => (field.role !== "none" || (field.required && isNumeric(field))) && stats[field.name])
    .map((field) => `${titleOf(field.name)} ${stats[field.name] ?? ""}`)
    .join(" · ");
}

export function unitChoices(game: Game, pick: (id: string, count?: string) => void): Choice[] {
  return game.roster.units.map(({ id, name, stats }) => ({
    name,
    detail: keyStatsInWords(game, stats),
    pick: (count) => pick(id, count),
  }));
}

/** A side with one more entry. One that is the same as the last only raises its count. */
export function withEntry(game: Game, entries: Texts[], unit: string, count?: string): Texts[] {
  if (!countField(game))
    return [...entries, ...Array<Texts>(Math.min(Number(count ?? 1), 20)).fill({ unit })];
  const { count: had = "1", ...last } = entries.at(-1) ?? {};
  const total = Number(had) + Number(count ?? 1);
  return last.unit === unit && Object.keys(last).length === 1 && Number.isInteger(total)
    ? [...entries.slice(0, -1), { unit, count: String(total) }]
    : [...entries, { unit, ...(count && { count }) }];
}

/** A side with a copy of its last entry, under a name of its own. */
export function withCopy(game: Game, side: Side, entries: Texts[]): Texts[] {
  const last = entries.at(-1) ?? {};
  const name = (last.name || game.sides[side].name).replace(/ \d+$/, "");
  return [...entries, { ...last, name: `${name} ${entries.length + 1}` }];
}
