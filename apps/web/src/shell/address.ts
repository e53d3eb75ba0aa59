// Ties the document to the browser's address and its Back and Forward.

import * as v from "valibot";

import type { PageDocument } from "../state/document";
import { linkTo, openLink } from "../state/link";
import { placeSchema } from "../state/state";
import { attempt, same } from "../state/storage";
import type { Notices } from "./notices";

/** Browsers limit how often the address may change. */
const pauseMs = 400;

/** An entry of the history that the page wrote. `saved` says that the library is newer than its address. */
const entrySchema = v.object({ place: placeSchema, saved: v.boolean() });

/**
 * Whether the page was reloaded with all its work stored, though its entry does not say where it was. An older
 * release may have written that, and a browser drops it if the address changes as the reload begins.
 */
function isReloadOfKeptWork(page: PageDocument): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const state = history.state as { saved?: boolean } | null;
  return load?.type === "reload" && (state ? state.saved === true : page.lastPlace !== undefined);
}

/** Opens the address, and from then on gives each change of fight or view an entry in the history. */
export function followAddress(page: PageDocument, notices: Notices): void {
  let written = page.place;
  let arriving = false;
  let timer: number | undefined;

  const write = (how: "pushState" | "replaceState") => {
    written = page.place;
    attempt(() => history[how]({ place: written, saved: page.library.saved }, "", linkTo(page)));
  };
  const arrive = (opensLink: boolean) => {
    const entry = v.safeParse(entrySchema, history.state);
    arriving = true;
    try {
      const isKnown = entry.success && (entry.output.saved || !page.library.saved || !location.hash);
      if (isKnown) page.go(entry.output.place);
      else if (opensLink && location.hash.length > 1) openLink(page, location.hash.slice(1));
    } catch (error) {
      notices.complain(error);
    }
    arriving = false;
    write("replaceState");
  };

  page.watch(() => {
    clearTimeout(timer);
    if (arriving) return;
    if (same(page.place, written)) timer = window.setTimeout(() => write("replaceState"), pauseMs);
    else write("pushState");
  });
  addEventListener("popstate", () => arrive(true));
  addEventListener("pagehide", () => page.history.save());
  document.addEventListener("visibilitychange", () => page.history.save());
  arrive(!isReloadOfKeptWork(page));
}
