// The moves of a game in the Play view. They hold only for the fight that they were made in.

import { ask } from "../api/client";
import type { Position } from "../api/types";
import type { Work } from "./state";

/** FNV-1a, which tells one fight from another without keeping a second copy of it. */
export function fingerprint(fight: object): number {
  const bytes = new TextEncoder().encode(JSON.stringify(fight));
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
}

/** The ids that each press of a button took. */
export const movesIn = ({ played }: Work, fight: number) => (played?.fight === fight ? played.moves : []);

/** The id of one of these, each as often as its weight says. */
export function drawn<T extends { id: number }>(ways: T[], weight: (way: T) => number): number {
  const possible = ways.filter((way) => weight(way) > 0);
  let left = Math.random() * possible.reduce((sum, way) => sum + weight(way), 0);
  return (possible.find((way) => (left -= weight(way)) < 0) ?? possible.at(-1))?.id ?? 0;
}

/** A fight with no choices left may never end. */
const mostRolls = 200;

/** Makes each roll from `position` up to the next choice, and gives their ids. */
export async function rollOn(fight: object, taken: number[], position: Position, signal: AbortSignal) {
  const rolls: number[] = [];
  while (position.next === "roll" && rolls.length < mostRolls) {
    rolls.push(drawn(position.ways, ({ chance }) => chance));
    position = await ask<Position>(
      { route: "play", body: { ...fight, taken: [...taken, ...rolls] } },
      { signal },
    );
  }
  return rolls;
}
