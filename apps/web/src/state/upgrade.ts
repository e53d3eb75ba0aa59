// The one step from what releases 0.1 and 0.2 stored, in links and in the browser, to today's. Their fights,
// rulesets and rosters keep the readings of version 1.

import * as v from "valibot";

import { withVersion } from "../editor/yaml-text";
import type { PageDocument } from "./document";
import type { Steps } from "./history";
import { idFor } from "./library";
import { keptFrom } from "./parts";
import { type Place, type State, viewSchema, workSchema } from "./state";
import { attempt, keysStored, readForTab, readFrom } from "./storage";

/** There was one of these for each game. */
const oldWork = v.object({
  ...workSchema.entries,
  source: v.optional(v.string()),
  roster: v.optional(v.object({ name: v.string(), text: v.string() })),
  /** Without this, only the matrix read the roster. */
  rosterInFight: v.optional(v.boolean()),
});
type OldWork = v.InferOutput<typeof oldWork>;

const oldPlace = v.object({ view: viewSchema, ruleset: v.nullable(v.string()) });
type OldPlace = v.InferOutput<typeof oldPlace>;

/** `work` is what the step would put back in the game of `to`. */
const oldSteps = v.array(v.object({ from: oldPlace, to: oldPlace, work: oldWork }));
const oldHistory = v.object({ past: oldSteps, future: oldSteps });

const lostAsListed = /^(twilight-imperium|axis-and-allies)$/;

function upgraded({ view, ruleset }: OldPlace, { source, roster, rosterInFight, ...work }: OldWork): State {
  const base = ruleset ?? /\bextends\W+([\w-]+)/.exec(source ?? "")?.[1] ?? "";
  // Version 1 reads them so in any case, but the form should say what is fought.
  const losses = lostAsListed.test(base) && { losses: "listed" };
  const fight = work.fight && { ...work.fight, version: 1, rules: { ...losses, ...work.fight.rules } };
  return {
    ...{ view, ruleset, source: source && withVersion(source, 1) },
    rosters: roster && { 1: { ...roster, version: 1 } },
    work: {
      ...work,
      fight,
      ...(roster && { matrixRoster: "1", rosters: rosterInFight ? ["1"] : undefined }),
    },
  };
}

export function upgradedLink(json: unknown): State {
  const { source, work, ...place } = v.parse(
    v.object({ ...oldPlace.entries, source: v.optional(v.string()), work: oldWork }),
    json,
  );
  return upgraded(place, { ...work, source: source ?? work.source });
}

/** The steps that led to and from a game's work, as steps of the fight that it has become. */
function stepsOf(
  ruleset: string | null,
  work: OldWork,
  keptOf: (work: OldWork, view: Place["view"]) => ReturnType<typeof keptFrom>,
): Steps {
  const { past = [], future = [] } = readForTab("history", oldHistory) ?? {};
  const chain = (steps: typeof past, undone: boolean) =>
    steps
      .filter(({ to }) => to.ruleset === ruleset)
      .map((step, at, all) => {
        const far = keptOf(step.work, step.to.view);
        const near = keptOf(all[at + 1]?.work ?? work, step.to.view);
        const [before, after] = undone ? [near.items, far.items] : [far.items, near.items];
        const ids = [...new Set([...before.keys(), ...after.keys()])];
        return {
          place: far.place,
          changes: ids.map((id) => ({ id, before: before.get(id), after: after.get(id) })),
        };
      });
  return { undo: chain(past, false), redo: chain(future, true) };
}

/**
 * Puts each game's stored work in the library, once, and gives the place that was on show if that is new to it.
 * The old keys stay, since a tab of the old release may still write to them.
 */
export function carryOver(page: PageDocument): Place | undefined {
  const shown = readForTab("place", oldPlace);
  const keys = new Set([...keysStored(), ...(attempt(() => Object.keys(sessionStorage)) ?? [])]);
  let place: Place | undefined;
  for (const [, key = "", ruleset = null] of [...keys].flatMap((each) => [
    ...each.matchAll(/^battlecalc-(own-game|game-(.+))$/g),
  ])) {
    // A tab may hold other work than the last that was stored for all. Its own comes last, as the latest.
    const works = [attempt(() => readFrom(localStorage, key, oldWork)), readForTab(key, oldWork)];
    for (const work of works.flatMap((each) => each ?? [])) {
      const id = idFor(JSON.stringify([key, work]));
      const mark = `battlecalc-carried-${id}`;
      if (attempt(() => localStorage.getItem(mark))) continue;
      const keptOf = (each: OldWork, view: Place["view"]) =>
        keptFrom(upgraded({ view, ruleset }, each), id, page.starter);
      const now = keptOf(work, shown?.view ?? "games");
      for (const [itsId, kept] of now.items) page.library.put(itsId, kept);
      if (JSON.stringify(work) === JSON.stringify(works[1]))
        page.history.adopt(stepsOf(ruleset, work, keptOf));
      if (shown?.ruleset === ruleset) place = now.place;
      if (page.library.saved) attempt(() => localStorage.setItem(mark, "yes"));
    }
  }
  if (place || page.lastPlace || !shown?.ruleset) return place;
  return page.placeOf(shown.ruleset, shown.view);
}
