// The texts that a game of the user's own starts from. A line that is there to be tried has no space after its #,
// so that it lines up once the # is taken away.

import { fileVersion } from "../state/state";

export function variantOf(base: string): string {
  return `version: ${fileVersion}
name: my-${base}
extends: ${base}

# As it stands, this is ${base}. What you write here replaces that part of it,
# and the rest stays. To try one, take the # from the start of its line:
#hit: 75%
#schedule: simultaneous
`;
}

/** The engine's starter, without what it says of the command line. */
export function starterForPage(starter: string): string {
  return starter
    .replace(/^(#.*\n)+/, "")
    .replace("`battlecalc check` runs them", "They are run as you type")
    .replaceAll(/^# (?= |[a-z_]+:( |$))/gm, "#");
}
