// The texts that a game of the user's own starts from. A line that is there to be tried has no space after its #,
// so that it lines up once the # is taken away.

import type { Catalogue } from "../api/types";
import { fileVersion } from "../state/state";

export function variantOf(base: string, { rulesets }: Pick<Catalogue, "rulesets">): string {
  // A large game may have a round of its own, which no stock schedule can replace.
  const isSmall = rulesets.some(({ name, large }) => name === base && !large);

  return `version: ${fileVersion}
name: my-${base}
extends: ${base}

# As it stands, this is ${base}. What you write here replaces that part of it,
# and the rest stays. To try one, take the # from the start of its line:
${isSmall ? "#hit: 75%\n#schedule: simultaneous" : "#summary: My own rules"}
`;
}

/** The engine's starter, without what it says of the command line. */
export function starterForPage(starter: string): string {
  return starter
    .replace(/^(#.*\n)+/, "")
    .replace("`battlecalc check` runs them", "They are run as you type")
    .replaceAll(/^# (?= |[a-z_]+:( |$))/gm, "#");
}
