// All that the page remembers. Links and browsers store it, so a key may be added but never changed or dropped.

import * as v from "valibot";

/** Values by name, as they were typed. */
const texts = v.record(v.string(), v.string());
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

const side = v.pipe(v.array(texts), v.minLength(1));
const draft = v.object({
  attacker: side,
  defender: side,
  /** The waves that follow `defender`. */
  waves: v.optional(v.array(side)),
  tactics: v.optional(texts),
  /** The scenario's named values. */
  let: v.optional(texts),
  items: v.optional(v.array(item)),
  rules: texts,
  simulation: texts,
  /** What a scenario that was opened said besides, which is kept for Save. */
  name: v.optional(v.string()),
  expect: v.optional(v.record(v.string(), v.nullable(v.string()))),
});
export type Draft = v.InferOutput<typeof draft>;

/** A stat or rule, and the value or values to give it. */
const change = v.object({ path: v.string(), value: v.string() });
export type Change = v.InferOutput<typeof change>;

const loadout = v.object({ name: v.string(), changes: v.array(change) });
export type Loadout = v.InferOutput<typeof loadout>;

/** What the user has set for one game. Whatever is absent follows the game's example. */
export const workSchema = v.partial(
  v.object({
    /** The text of the user's own ruleset. */
    source: v.string(),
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
    /** The name's ending gives its format. */
    roster: v.object({ name: v.string(), text: v.string() }),
    /** The fight may name the roster's units. Without this, only the matrix reads it. */
    rosterInFight: v.boolean(),
    bothOrders: v.boolean(),
  }),
);
export type Work = v.InferOutput<typeof workSchema>;

export const placeSchema = v.object({
  view: v.picklist(["games", "fight", "compare", "sweep", "best", "matrix", "ruleset"]),
  /** Null for the user's own. */
  ruleset: v.nullable(v.string()),
});
/** Which game is on show, and in which view. */
export type Place = v.InferOutput<typeof placeSchema>;

/** What a link holds. */
export const stateSchema = v.object({
  ...placeSchema.entries,
  source: workSchema.entries.source,
  work: workSchema,
});
export type State = v.InferOutput<typeof stateSchema>;
