// The one document: the work on every game, and the place on show. It is saved as it changes.

import * as v from "valibot";

import { type Place, placeSchema, type Work, workSchema } from "./state";
import type { Shelf } from "./storage";

/** One action, which changed the work on the game of `to`. `work` is what to put back. */
const stepSchema = v.object({ from: placeSchema, to: placeSchema, work: workSchema });
type Step = v.InferOutput<typeof stepSchema>;
const historySchema = v.object({ past: v.array(stepSchema), future: v.array(stepSchema) });

const maxSteps = 200;
const maxStoredCharacters = 500_000;

const keyOf = (ruleset: Place["ruleset"]) => (ruleset === null ? "own-game" : `game-${ruleset}`);

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** As many of the last steps as may be stored. */
function newest(steps: Step[]): Step[] {
  let size = 0;
  return steps.slice(
    steps.findLastIndex((step) => (size += JSON.stringify(step).length) > maxStoredCharacters) + 1,
  );
}

export interface Editing {
  /** Where the action leads, if elsewhere. It is that game's work that changes. */
  to?: Place;
  /** It is undone along with the last action, as one more keystroke is. */
  joins?: boolean;
  /** Later visits do not see it, unless it is edited. */
  tabOnly?: boolean;
}

export class PageDocument {
  place: Place;
  /** False while the browser refuses to store the latest change. */
  saved = true;
  private readonly works = new Map<string, Work>();
  private past: Step[];
  private future: Step[];
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly shelf: Shelf,
    first: Place,
  ) {
    this.place = shelf.read("place", placeSchema) ?? first;
    const history = shelf.read("history", historySchema);
    this.past = history?.past ?? [];
    this.future = history?.future ?? [];
  }

  get canUndo() {
    return this.past.length > 0;
  }

  get canRedo() {
    return this.future.length > 0;
  }

  workOn(ruleset: Place["ruleset"]): Work {
    const work = this.works.get(keyOf(ruleset)) ?? this.shelf.read(keyOf(ruleset), workSchema) ?? {};
    this.works.set(keyOf(ruleset), work);
    return work;
  }

  /** Gives a function that stops the calls. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  go(place: Place): void {
    this.place = { view: place.view, ruleset: place.ruleset };
    this.shelf.write("place", this.place);
    for (const listener of this.listeners) listener();
  }

  edit(changes: Work, { to = this.place, joins, tabOnly }: Editing = {}): void {
    const old = this.workOn(to.ruleset);
    const work = { ...old, ...changes };
    if (!same(work, old)) {
      const joined = joins && !this.canRedo && same(this.past.at(-1)?.to, to);
      if (!joined) this.past = [...this.past, { from: this.place, to, work: old }].slice(-maxSteps);
      this.future = [];
      this.put(to, work, tabOnly);
    }
    this.go(to);
  }

  /** It goes back to where the action was taken, so that what changes is in sight. */
  undo(): void {
    const step = this.past.pop();
    if (!step) return;
    this.future.push(this.swap(step));
    this.go(step.from);
  }

  redo(): void {
    const step = this.future.pop();
    if (!step) return;
    this.past.push(this.swap(step));
    this.go(step.to);
  }

  /** Too slow for each keystroke, so it waits until the page is left. */
  saveHistory(): void {
    this.shelf.write("history", { past: newest(this.past), future: newest(this.future) });
  }

  /** Puts back a step's work, and gives the step that reverses that. */
  private swap(step: Step): Step {
    const work = this.workOn(step.to.ruleset);
    this.put(step.to, step.work);
    return { ...step, work };
  }

  private put({ ruleset }: Place, work: Work, tabOnly?: boolean): void {
    this.works.set(keyOf(ruleset), work);
    this.saved = this.shelf.write(keyOf(ruleset), work, tabOnly);
  }
}
