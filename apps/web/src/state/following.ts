// Loadouts, axes and goals name a unit by its place in its side. This keeps them on the unit as places change.

import type { Game } from "../api/types";
import { type Side, sides } from "../results/types";
import { entriesOf, unitPath, withEachEntry } from "./draft";
import type { Change, Draft, Texts, Work } from "./state";

/** An entry's place when it was drawn. A spread copies a symbol's value, and storage drops it. */
const origin = Symbol();
type Tagged = Texts & { [origin]?: string };

export function tagged(draft: Draft): Draft {
  return withEachEntry(draft, (entry, side, index): Tagged => ({ ...entry, [origin]: `${side}.${index}` }));
}

/** `entry`, as the unit that `old` was. */
export const inPlaceOf = (old: Tagged, entry: Texts): Tagged => ({ ...entry, [origin]: old[origin] });

function placeNow(before: Draft, after: Draft, side: Side, index: number): [Side, number] | undefined {
  for (const each of sides) {
    const at = entriesOf(after, each).findIndex((entry: Tagged) => entry[origin] === `${side}.${index}`);
    if (at >= 0) return [each, at];
  }
  // A side that was replaced whole may have the same unit again.
  const old = entriesOf(before, side)[index];
  const isIt = (entry: Tagged, at: number) =>
    old && !entry[origin] && entry.unit === old.unit && (old.unit !== undefined || at === index);
  const at = entriesOf(after, side).findIndex(isIt);
  return at < 0 ? undefined : [side, at];
}

/** What must change in the work, as its fight goes from `before` to `after`. What a lost unit had goes too. */
export function followUnits(game: Game, before: Draft, after: Draft, work: Work): Work {
  const follow = (change: Change): Change[] => {
    const [, owner, number = "1", stat] = /^(\w+)(?:\.(\d+))?\.([^.]+)$/.exec(change.path) ?? [];
    const side = sides.find((each) => each === owner);
    if (!side || !stat) return [change];
    const now = placeNow(before, after, side, Number(number) - 1);
    return now ? [{ ...change, path: `${unitPath(game, after, ...now)}.${stat}` }] : [];
  };
  const unlessEmpty = <T>(list: T[] | undefined) => (list?.length ? list : undefined);
  const loadouts = work.loadouts?.map(({ name, changes }) => ({ name, changes: changes.flatMap(follow) }));
  const { best } = work;
  const wearer = placeNow(
    before,
    after,
    best?.side === "defender" ? "defender" : "attacker",
    Number(best?.wearer ?? 0),
  );
  return {
    loadouts: unlessEmpty(loadouts?.filter(({ changes }) => changes.length > 0)),
    axes: unlessEmpty(work.axes?.flatMap(follow)),
    goal: work.goal && follow(work.goal)[0],
    best: best && { ...best, wearer: String(wearer?.[1] ?? 0) },
  };
}
