// What a budget can buy for a side: its own units as the form has them, and then those of the rosters.

import type { Game } from "../api/types";
import type { Side } from "../results/types";
import { costField, entriesOf, filledIn, listedUnit, only, spelledOut, unitName } from "./draft";
import { numbered } from "./names";
import { numberIn } from "./numbers";
import type { Draft, Texts } from "./state";
import { same } from "./storage";

export interface Ware {
  id: string;
  name: string;
  cost: number;
  stats: Texts;
  /** How the form holds one of it. */
  entry: Texts;
  /** It is in one of the user's rosters. */
  own?: boolean;
}

const uncounted = (entry: Texts) => only(filledIn(entry), (name) => name !== "count");
export const isOf = (ware: Ware, entry: Texts) =>
  same(Object.entries(uncounted(entry)).sort(), Object.entries(uncounted(ware.entry)).sort());

/** Whether only the engine can say what its stats come to. */
export const needsWorkingOut = (entry: Texts) =>
  Object.entries(entry).some(([name, text]) => (name === "gear" ? text !== "" : text.trim().startsWith("=")));

export function costOf(game: Game, entry: Texts): number {
  const field = costField(game);
  return (
    (field && numberIn(entry[field.name] ?? "")) ??
    listedUnit(game, entry)?.cost ??
    numberIn(field?.default ?? "") ??
    0
  );
}

/** `finished` has the stats of the side's entries, with their formulas worked out and their gear on. */
export function waresFor(game: Game, draft: Draft, side: Side, finished: Texts[] = []): Ware[] {
  const isStat = (name: string) => name !== "count" && game.stats.some((field) => field.name === name);
  const wares: Ware[] = [];
  const has = (id: string) => wares.some((ware) => ware.id === id);
  const atHome = (draft.home?.[side] ?? []).filter((entry) => !needsWorkingOut(entry));
  for (const [index, entry] of [...entriesOf(draft, side), ...atHome].entries()) {
    if (wares.some((ware) => isOf(ware, entry))) continue;
    const name = unitName(game, side, entry);
    const stats = only(
      (needsWorkingOut(entry) && finished[index]) || filledIn(spelledOut(game, entry)),
      isStat,
    );
    const id = [entry.unit ?? `:${name}`, `:${name}`].find((each) => !has(each)) ?? `:${name}:${index}`;
    wares.push({ id, name, stats, entry, cost: costOf(game, { ...entry, ...stats }) });
  }
  for (const { id, name, stats, cost, from, hidden } of game.roster.units) {
    const ware = {
      id: hidden ? `${id}:${from ?? ""}` : id,
      name,
      stats: only(stats, isStat),
      cost: cost ?? 0,
    };
    if (!has(ware.id))
      wares.push({ ...ware, entry: hidden ? { name, ...stats } : { unit: id }, own: from !== undefined });
  }
  const priced = wares.filter(({ cost }) => cost > 0);
  const names = numbered(priced.map(({ name }) => name));
  return priced.map((ware, at) => ({ ...ware, name: names[at] ?? "" }));
}
