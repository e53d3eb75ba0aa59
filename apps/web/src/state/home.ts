// The units that stay home, as a saved scenario holds them. They are under a key with an anchor, which a scenario
// takes for the user's own, so the file runs as it would without them.

import * as v from "valibot";

import type { Game } from "../api/types";
import { sides } from "../results/types";
import { filledIn, listedUnit, spelledOut } from "./draft";
import { type Draft, homeSchema, type Texts } from "./state";

/** What Save adds to the end of the scenario. */
export function homeInYaml(game: Game, { home = {} }: Draft): string {
  // The file has none of the user's rosters.
  const standalone = (entry: Texts) => (listedUnit(game, entry)?.from ? spelledOut(game, entry) : entry);
  const lines = sides.flatMap((side) => {
    const entries = (home[side] ?? []).map(
      (entry) => `    - ${JSON.stringify(filledIn(standalone(entry)))}\n`,
    );
    return entries.length > 0 ? [`  ${side}:\n`, ...entries] : [];
  });
  const head =
    "# These take no part in the fight. The page can send them into it.\nstaying_home: &staying_home\n";
  return lines.length > 0 ? head + lines.join("") : "";
}

/** Undefined for a key of that name that holds something else. */
export function homeIn(saved: unknown): Draft["home"] {
  const read = v.safeParse(homeSchema, saved);
  return read.success ? read.output : undefined;
}
