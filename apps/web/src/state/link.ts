// A share link's fragment is `v1.` and then the state as JSON, deflated, in URL-safe base64.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";

import { type Place, type State, stateSchema, type Work } from "./state";

const version = 1;
const maxStateBytes = 4 << 20;

export function fragmentOf(state: State): string {
  const packed = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(state))), true));
  return `v${version}.${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws an Error that tells the user why the link cannot be read. */
export function stateOf(fragment: string): State {
  const [, written, packed = ""] = /^v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(written) > version) throw new Error("This link was made by a newer battlecalc than this one.");
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const json = strFromU8(inflateSync(bytes, { out: new Uint8Array(maxStateBytes) }));
    return v.parse(stateSchema, JSON.parse(json));
  } catch {
    throw new Error("This link is damaged or cut short, so it could not be opened.");
  }
}

const ofFight = ["fight", "example", "rosterInFight"] as const;

/** The parts of the work that each view shows, besides the fight. */
const ofView: Record<Place["view"], (keyof Work)[]> = {
  games: [],
  fight: ["plan"],
  ruleset: ["plan"],
  compare: ["compare", "loadouts", "games", "metric", "chart"],
  sweep: ["sweep", "axes", "goal", "range", "metric"],
  best: ["best"],
  matrix: ["matrix", "budget", "roster", "bothOrders", "metric"],
};

/** All that the view needs. What is unset is there as undefined, so that it also clears the reader's own. */
function neededBy({ view }: Place, work: Work): Work {
  const keys = [...ofFight, ...ofView[view], ...(work.rosterInFight ? (["roster"] as const) : [])];
  return Object.fromEntries(keys.map((key) => [key, work[key]]));
}

export function linkTo(place: Place, work: Work): string {
  const fragment = fragmentOf({ ...place, source: work.source, work: neededBy(place, work) });
  return new URL(
    place.view === "games" ? location.search || location.pathname : `#${fragment}`,
    location.href,
  ).href;
}

/** What opening a link changes in its game's work. The other views keep theirs. */
export function changesOf(state: State): Work {
  const source = state.ruleset === null && { source: state.source };
  return { ...neededBy(state, state.work), ...state.work, ...source };
}
