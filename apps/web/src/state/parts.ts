// Takes a link's state apart into the items of a library.

import * as v from "valibot";

import { type Kept, keptSchema, type Place, type State, type Work } from "./state";

export function withRosterIds(work: Work, renamed: (id: string) => string): Work {
  return {
    ...work,
    rosters: work.rosters?.map(renamed),
    matrixRoster: work.matrixRoster && renamed(work.matrixRoster),
  };
}

/** The fight gets this id, and the others get ids that are made from it. */
export function keptFrom(
  { view, ruleset, source, rosters = {}, work }: State,
  fight: string,
  starter: string,
) {
  const game = ruleset ?? `${fight}-game`;
  const rosterId = (id: string) => `${fight}-roster-${id}`;
  const items = new Map<string, Kept>();
  // What is parsed has its keys in one order, so it can be compared with what was stored.
  const add = (id: string, kept: Kept) => items.set(id, v.parse(keptSchema, kept));
  if (ruleset === null) add(game, { kind: "ruleset", text: source ?? starter });
  for (const [id, roster] of Object.entries(rosters)) add(rosterId(id), { ...roster, kind: "roster" });
  add(fight, { ...withRosterIds(work, rosterId), kind: "fight", game });
  return { items, place: { view, game, fight } satisfies Place };
}
