// All that the page remembers. Share links store it, so a key may be added but never changed or dropped.

import * as v from "valibot";

/** Values by name, as they were typed. */
const texts = v.record(v.string(), v.string());
export type Texts = v.InferOutput<typeof texts>;

const side = v.pipe(v.array(texts), v.minLength(1));
const draft = v.object({ attacker: side, defender: side, rules: texts, simulation: texts });
export type Draft = v.InferOutput<typeof draft>;

/** A stat or rule, and the value or values to give it. */
const change = v.object({ path: v.string(), value: v.string() });
export type Change = v.InferOutput<typeof change>;

const loadout = v.object({ name: v.string(), changes: v.array(change) });
export type Loadout = v.InferOutput<typeof loadout>;

/** What the user has set for one game. Whatever is absent follows the game's example. */
const work = v.partial(
  v.object({
    fight: draft,
    plan: texts,
    metric: v.string(),
    compare: v.picklist(["loadouts", "mechanics"]),
    loadouts: v.array(loadout),
    games: v.array(v.string()),
    sweep: v.picklist(["grid", "weights", "solve"]),
    axes: v.array(change),
    goal: change,
    matrix: v.picklist(["roster", "attacker"]),
    roster: v.object({ name: v.string(), text: v.string() }),
    bothOrders: v.boolean(),
  }),
);
export type Work = v.InferOutput<typeof work>;

export const stateSchema = v.object({
  view: v.picklist(["fight", "compare", "sweep", "matrix", "ruleset"]),
  /** Null for the one in the editor. */
  ruleset: v.nullable(v.string()),
  /** The editor's text. */
  source: v.optional(v.string()),
  work,
});
export type State = v.InferOutput<typeof stateSchema>;
