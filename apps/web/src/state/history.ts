// Undo and redo. Each fight has its own steps, and so has the library's list.

import * as v from "valibot";

import type { Library } from "./library";
import { type Kept, keptSchema, type Place, placeSchema } from "./state";
import { readForTab, same, writeForTab } from "./storage";

const changeSchema = v.object({
  id: v.string(),
  before: v.optional(keptSchema),
  after: v.optional(keptSchema),
});
type Change = v.InferOutput<typeof changeSchema>;

/** One action, and where it was taken. */
const stepSchema = v.object({ place: placeSchema, changes: v.array(changeSchema) });
export type Step = v.InferOutput<typeof stepSchema>;

const stepsSchema = v.object({ undo: v.array(stepSchema), redo: v.array(stepSchema) });
export type Steps = v.InferOutput<typeof stepsSchema>;
export type Way = keyof Steps;

const maxSteps = 200;
const maxStoredCharacters = 500_000;

const scopeOf = ({ view, fight }: Place) => (view === "games" ? "" : fight);
const takenAt = (place: Place) => (step: Step) => scopeOf(step.place) === scopeOf(place);

/** As many of the last steps as may be stored. */
function newest(steps: Step[]): Step[] {
  let size = 0;
  return steps.slice(
    steps.findLastIndex((step) => (size += JSON.stringify(step).length) > maxStoredCharacters) + 1,
  );
}

/** `now`, changed as `from` was to give `to`. Null where that would overwrite what was done elsewhere since. */
function replayed(
  now: Kept | undefined,
  from: Kept | undefined,
  to: Kept | undefined,
): Kept | undefined | null {
  if (!now || !from || !to) return same(now, from) ? to : null;
  const keys = (Object.keys({ ...from, ...to }) as (keyof Kept)[]).filter((key) => !same(from[key], to[key]));
  if (keys.some((key) => !same(now[key], from[key]))) return null;
  return { ...now, ...Object.fromEntries(keys.map((key) => [key, to[key]])) };
}

export class History {
  private readonly steps: Steps = readForTab("steps", stepsSchema) ?? { undo: [], redo: [] };

  constructor(private readonly library: Library) {}

  can(way: Way, place: Place): boolean {
    return this.steps[way].some(takenAt(place));
  }

  /** With `joins`, it is undone along with the last action, as one more keystroke is. */
  record(place: Place, changes: Change[], joins = false): void {
    const last = this.steps.undo.at(-1);
    const ids = (list: Change[]) => list.map(({ id }) => id);
    if (
      joins &&
      !this.can("redo", place) &&
      same(last?.place, place) &&
      last &&
      same(ids(last.changes), ids(changes))
    )
      last.changes = changes.map((change, at) => ({ ...change, before: last.changes[at]?.before }));
    else this.steps.undo = [...this.steps.undo, { place, changes }].slice(-maxSteps);
    this.steps.redo = this.steps.redo.filter((step) => !takenAt(place)(step));
  }

  /** Adds the steps that an older release recorded. */
  adopt({ undo, redo }: Steps): void {
    this.steps.undo.unshift(...undo);
    this.steps.redo.unshift(...redo);
  }

  /** Gives the place of the step. It throws if another tab has changed the same thing since. */
  take(way: Way, place: Place): Place | undefined {
    const at = this.steps[way].findLastIndex(takenAt(place));
    const [step] = at < 0 ? [] : this.steps[way].splice(at, 1);
    if (!step) return undefined;
    const results = step.changes.map(({ id, before, after }) => {
      const now = this.library.get(id);
      const result = way === "undo" ? replayed(now, after, before) : replayed(now, before, after);
      if (result === null) throw new Error("That has been changed elsewhere since, so it stays as it is.");
      return [id, result] as const;
    });
    for (const [id, result] of results) this.library.put(id, result);
    this.steps[way === "undo" ? "redo" : "undo"].push(step);
    return step.place;
  }

  /** Too slow for each keystroke, so it waits until the page is left. */
  save(): void {
    writeForTab("steps", { undo: newest(this.steps.undo), redo: newest(this.steps.redo) });
  }
}
