// What the things in the library are called.

import type { Catalogue } from "../api/types";
import { valueAt } from "../editor/yaml-text";
import { titleOf } from "../results/words";
import { sides } from "../results/types";
import { type Library } from "./library";
import type { Draft, Texts } from "./state";

/** The names, with a number after each that an earlier one has too. */
export function numbered(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((name) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} ${count}` : name;
  });
}

/** The name that it was given, or else who fights in it. */
export function fightName(draft: Draft | undefined): string {
  if (!draft) return "The example";
  if (draft.name?.trim()) return draft.name;
  const called = ({ name, unit, count, ...stats }: Texts) => {
    const firstStat = Object.entries(stats)[0]?.reverse().join(" ") ?? "unit";
    return [count !== "1" && count, name?.trim() || titleOf(unit ?? firstStat)].filter(Boolean).join(" ");
  };
  const inWords = (entries: Texts[]) =>
    entries.slice(0, 2).map(called).join(", ") + (entries.length > 2 ? "…" : "");
  return sides.map((side) => inWords(draft[side])).join(" v ");
}

/** The user's own games, in an order that editing one does not change. */
export function ownGames(library: Library): { id: string; title: string }[] {
  const games = library.all("ruleset").sort((a, b) => a.id.localeCompare(b.id));
  const titles = numbered(
    games.map(({ text }) => valueAt(text, "title") || valueAt(text, "name") || "Your own game"),
  );
  return games.map(({ id }, at) => ({ id, title: titles[at] ?? "" }));
}

export function gameTitle(game: string, { rulesets }: Catalogue, own: ReturnType<typeof ownGames>): string {
  return (rulesets.find(({ name }) => name === game) ?? own.find(({ id }) => id === game))?.title ?? game;
}
