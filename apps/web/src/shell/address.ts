// Ties the document to the browser's address and its Back and Forward.

import * as v from "valibot";

import { type PageDocument, same } from "../state/document";
import { changesOf, linkTo, stateOf } from "../state/link";
import { placeSchema } from "../state/state";
import { attempt } from "../state/storage";
import type { Notices } from "./notices";

/** Browsers limit how often the address may change. */
const pauseMs = 400;

/** An entry of the history that the page wrote. `saved` says that the document is newer than its address. */
const entrySchema = v.object({ place: placeSchema, saved: v.boolean() });

function openLink(page: PageDocument, notices: Notices): void {
  try {
    const state = stateOf(location.hash.slice(1));
    const { view, ruleset } = state;
    const old = page.workOn(ruleset);
    page.edit(changesOf(state), { to: { view, ruleset }, tabOnly: true });
    const replaced = (Object.keys(old) as (keyof typeof old)[]).some(
      (key) => old[key] !== undefined && !same(old[key], page.workOn(ruleset)[key]),
    );
    if (replaced) notices.tell("This is the link's fight. Undo brings back your own.");
  } catch (error) {
    notices.complain(error);
  }
}

/** Opens the address, and from then on gives each change of game or view an entry in the history. */
export function followAddress(page: PageDocument, notices: Notices): void {
  let written = page.place;
  let arriving = false;
  let timer: number | undefined;

  const write = (how: "pushState" | "replaceState") => {
    written = page.place;
    const link = linkTo(written, page.workOn(written.ruleset));
    attempt(() => history[how]({ place: written, saved: page.saved }, "", link));
  };
  const arrive = () => {
    const entry = v.safeParse(entrySchema, history.state);
    arriving = true;
    if (entry.success && (entry.output.saved || !location.hash)) page.go(entry.output.place);
    else if (location.hash.length > 1) openLink(page, notices);
    arriving = false;
    write("replaceState");
  };

  page.watch(() => {
    clearTimeout(timer);
    if (arriving) return;
    if (same(page.place, written)) timer = window.setTimeout(() => write("replaceState"), pauseMs);
    else write("pushState");
  });
  addEventListener("popstate", arrive);
  addEventListener("pagehide", () => page.saveHistory());
  document.addEventListener("visibilitychange", () => page.saveHistory());
  arrive();
}
