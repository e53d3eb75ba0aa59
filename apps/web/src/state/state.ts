// All that the page remembers. Links and browsers store it, so a key may be added but never changed or dropped.

import * as v from "valibot";

/** Values by name, as they were typed. */
export const texts = v.record(v.string(), v.string());
export type Texts = v.InferOutput<typeof texts>;

const item = v.object({
  name: v.string(),
  /** Several are separated by commas. */
  slot: v.string(),
  cost: v.string(),
  effects: v.array(
    v.object({ stat: v.string(), how: v.picklist(["add", "multiply", "set"]), value: v.string() }),
  ),
});
export type Item = v.InferOutput<typeof item>;

/** The version of the files that the page writes. What releases 0.1 and 0.2 stored is version 1. */
export const fileVersion = 2;

/** It is empty from when it is cleared until it is given a unit. */
const side = v.array(texts);
export const homeSchema = v.partial(v.object({ attacker: side, defender: side }));
const draft = v.object({
  /** Set where it keeps an older version's readings. */
  version: v.optional(v.number()),
  attacker: side,
  defender: side,
  /** The waves that follow `defender`. */
  waves: v.optional(v.array(side)),
  /** The units that a plan or a purchase left out of the fight. */
  home: v.optional(homeSchema),
  tactics: v.optional(texts),
  /** The scenario's named values. */
  let: v.optional(texts),
  items: v.optional(v.array(item)),
  rules: texts,
  simulation: texts,
  name: v.optional(v.string()),
  /** What a scenario that was opened said besides, which is kept for Save. */
  expect: v.optional(v.record(v.string(), v.nullable(v.string()))),
});
export type Draft = v.InferOutput<typeof draft>;

/** A stat or rule, and the value or values to give it. */
const change = v.object({ path: v.string(), value: v.string() });
export type Change = v.InferOutput<typeof change>;

const loadout = v.object({ name: v.string(), changes: v.array(change) });
export type Loadout = v.InferOutput<typeof loadout>;

/** A fight, and the questions that are asked of it. Whatever is absent follows the game's example. */
export const workSchema = v.partial(
  v.object({
    fight: draft,
    /** The ruleset's example when `fight` was last edited. Later edits to the example then reach the form. */
    example: draft,
    plan: texts,
    metric: v.string(),
    /** The measure that is drawn, where a chart has a choice of its own. */
    chart: v.string(),
    compare: v.picklist(["loadouts", "mechanics"]),
    loadouts: v.array(loadout),
    games: v.array(v.string()),
    sweep: v.picklist(["grid", "weights", "solve"]),
    axes: v.array(change),
    goal: change,
    range: v.string(),
    best: texts,
    matrix: v.picklist(["roster", "attacker", "budget"]),
    budget: v.string(),
    /** The ids of the rosters that the fight may name units from. Of two with one name, the earlier's is meant. */
    rosters: v.array(v.string()),
    /** The id of the one that the matrix plays; empty for the game's own units. */
    matrixRoster: v.string(),
    bothOrders: v.boolean(),
    /** Whose choices Play asks for. */
    players: v.picklist(["attacker", "defender", "both"]),
    /** What they play for; empty to win. */
    playedFor: v.string(),
    /** The ids that each of its moves took, and the fingerprint of the fight that they were made in. */
    played: v.object({ fight: v.number(), moves: v.array(v.array(v.number())) }),
  }),
);
export type Work = v.InferOutput<typeof workSchema>;

const rosterFile = v.object({
  /** Its ending gives the format. */
  name: v.string(),
  text: v.string(),
  /** The files that it names, if it is a map, in base64. */
  files: v.optional(texts),
  /** Set where it keeps an older version's readings. */
  version: v.optional(v.number()),
});
export type RosterFile = v.InferOutput<typeof rosterFile>;

/** One thing in the user's library. A fight's `game` is a built-in one's name, or the id of a ruleset. */
export const keptSchema = v.variant("kind", [
  v.object({ kind: v.literal("fight"), game: v.string(), ...workSchema.entries }),
  v.object({ kind: v.literal("ruleset"), text: v.string() }),
  v.object({ kind: v.literal("roster"), ...rosterFile.entries }),
]);
export type Kept = v.InferOutput<typeof keptSchema>;
export type KeptAs<Kind> = Extract<Kept, { kind: Kind }>;

export const viewSchema = v.picklist([
  "games",
  "fight",
  "play",
  "compare",
  "sweep",
  "best",
  "matrix",
  "rosters",
  "ruleset",
]);

/** Which fight is on show, and in which view. Until it is edited, the library has nothing under its id. */
export const placeSchema = v.object({ view: viewSchema, game: v.string(), fight: v.string() });
export type Place = v.InferOutput<typeof placeSchema>;

/** What a link holds: a fight, with its ruleset and rosters. */
export const stateSchema = v.object({
  view: viewSchema,
  /** Null for the user's own, whose text is `source`. */
  ruleset: v.nullable(v.string()),
  source: v.optional(v.string()),
  /** By the ids that `work` knows them by. */
  rosters: v.optional(v.record(v.string(), rosterFile)),
  work: workSchema,
});
export type State = v.InferOutput<typeof stateSchema>;
