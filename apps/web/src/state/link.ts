// A share link's fragment is `v2.` and then the state as JSON, deflated, in URL-safe base64.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";

import type { PageDocument } from "./document";
import { keptFrom, withRosterIds } from "./parts";
import { idFor, newId } from "./library";
import { type Place, type State, stateSchema, type Work } from "./state";
import { same } from "./storage";
import { upgradedLink } from "./upgrade";

const version = 2;
const maxStateBytes = 16 << 20;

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
    const json: unknown = JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(maxStateBytes) })));
    return Number(written) < version ? upgradedLink(json) : v.parse(stateSchema, json);
  } catch {
    throw new Error("This link is damaged or cut short, so it could not be opened.");
  }
}

/** The parts of the work that each view shows, besides the fight. */
const ofView: Record<Place["view"], (keyof Work)[]> = {
  games: [],
  fight: ["plan"],
  play: ["players", "playedFor", "played"],
  ruleset: ["plan"],
  rosters: [],
  compare: ["compare", "loadouts", "games", "metric", "chart"],
  sweep: ["sweep", "axes", "goal", "range", "metric"],
  best: ["best"],
  matrix: ["matrix", "budget", "matrixRoster", "bothOrders", "metric"],
};

/** A link to the view on show. `changes` go into the link alone. */
export function linkTo(page: PageDocument, changes: Work = {}): string {
  const { view, game } = page.place;
  if (view === "games") return new URL(location.search || location.pathname, location.href).href;
  const whole = { ...page.work, ...changes };
  const keys = ["fight", "example", "rosters", ...ofView[view]] as const;
  const work: Work = Object.fromEntries(keys.map((key) => [key, whole[key]]));
  const needed = [...page.rosters].filter(([id]) => work.rosters?.includes(id) || id === work.matrixRoster);
  const short = (id: string) => String(needed.findIndex(([other]) => other === id) + 1);
  const rosters = needed.map(([id, roster]) => [short(id), { ...roster, kind: undefined }] as const);
  const { source } = page;
  const fragment = fragmentOf({
    ...{ view, ruleset: source === undefined ? game : null, source },
    rosters: Object.fromEntries(rosters),
    work: withRosterIds(work, short),
  });
  return new URL(`#${fragment}`, location.href).href;
}

/** Adds what a link holds to the library as new items, unless it is there from before and is still unchanged. */
export function openLink(page: PageDocument, fragment: string): void {
  const state = stateOf(fragment);
  const usual = keptFrom(state, idFor(fragment), page.starter);
  const isFree = [...usual.items].every(([id, kept]) => same(page.library.get(id) ?? kept, kept));
  const { items, place } = isFree ? usual : keptFrom(state, newId(), page.starter);
  for (const [id, kept] of items) page.library.put(id, kept);
  page.go(place);
}
