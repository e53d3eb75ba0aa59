import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

import type { Catalogue } from "../api/types";
import { starterForPage } from "../editor/templates";
import { type Edits, PageDocument } from "../state/document";
import type { Way } from "../state/history";
import { isId } from "../state/library";
import { carryOver } from "../state/upgrade";
import { followAddress } from "./address";
import type { Notices } from "./notices";

/** Keystrokes in one field that come closer together than this are undone as one. */
const typingPauseMs = 1500;
const typedIn = "input[type=text]:not([role=combobox]), input[type=range], textarea, [contenteditable=true]";

/** A server that was started for one game opens on it. Otherwise a visit takes up where the last left off. */
function openDocument({ rulesets, first, chosen, starter }: Catalogue, notices: Notices): PageDocument {
  const page = new PageDocument(first, starterForPage(starter));
  const last = carryOver(page) ?? page.lastPlace;
  if (chosen) page.place = page.placeOf(first, "fight");
  else if (last && (isId(last.game) || rulesets.some(({ name }) => name === last.game))) page.place = last;
  followAddress(page, notices);
  return page;
}

/** Which way a key goes through the page's steps. What is typed into a search is the browser's to undo. */
function wayOf(event: KeyboardEvent): Way | undefined {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return undefined;
  if (document.activeElement?.matches("[role=combobox][aria-expanded=true]")) return undefined;
  return key === "y" || event.shiftKey ? "redo" : "undo";
}

export function useDocument(catalogue: Catalogue, notices: Notices) {
  const [page] = useState(() => openDocument(catalogue, notices));
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const typing = useRef<{ field: Element | null; at: number }>();

  const step = (way: Way) => {
    try {
      page.step(way);
    } catch (error) {
      notices.complain(error);
    }
  };

  useLayoutEffect(() => {
    const ending = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      const way = wayOf(event);
      if (!way) return;
      event.preventDefault();
      step(way);
    };
    addEventListener("keydown", onKey, { signal: ending.signal });
    // Another tab has changed the library, or may have while this one slept.
    for (const name of ["storage", "pageshow", "focus"])
      addEventListener(name, () => redraw(undefined), { signal: ending.signal });
    const stop = page.watch(() => {
      notices.clear();
      redraw(undefined);
    });
    return () => {
      ending.abort();
      stop();
    };
  }, [page]);

  const edit = (edits: Edits) => {
    const [field, at] = [document.activeElement, performance.now()];
    const last = typing.current;
    typing.current = { field, at };
    page.edit(edits, last?.field === field && field?.matches(typedIn) && at - last.at < typingPauseMs);
  };
  return { page, edit, step };
}
