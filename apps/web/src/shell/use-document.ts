import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

import type { Catalogue } from "../api/types";
import { PageDocument } from "../state/document";
import type { Place, Work } from "../state/state";
import { browserShelf } from "../state/storage";
import { followAddress } from "./address";
import type { Notices } from "./notices";

/** Keystrokes in one field that come closer together than this are undone as one. */
const typingPauseMs = 1500;
const typedIn = "input[type=text]:not([role=combobox]), input[type=range], textarea, [contenteditable=true]";

/** A server that was started for one game opens on it. Otherwise a visit takes up where the last left off. */
function openDocument({ rulesets, first, chosen }: Catalogue, notices: Notices): PageDocument {
  const start: Place = { view: chosen ? "fight" : "games", ruleset: first };
  const page = new PageDocument(browserShelf, start);
  const { ruleset } = page.place;
  if (chosen || (ruleset !== null && !rulesets.some(({ name }) => name === ruleset))) page.place = start;
  followAddress(page, notices);
  return page;
}

function undoByKey(page: PageDocument, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) page.redo();
  else page.undo();
}

export function useDocument(catalogue: Catalogue, notices: Notices) {
  const [page] = useState(() => openDocument(catalogue, notices));
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const typing = useRef<{ field: Element | null; at: number }>();

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => undoByKey(page, event);
    addEventListener("keydown", onKey);
    const stop = page.watch(() => {
      notices.clear();
      redraw(undefined);
    });
    return () => {
      removeEventListener("keydown", onKey);
      stop();
    };
  }, [page]);

  const change = (changes: Work, to?: Place) => {
    const [field, at] = [document.activeElement, performance.now()];
    const last = typing.current;
    const joins = !to && last?.field === field && field?.matches(typedIn) && at - last.at < typingPauseMs;
    typing.current = { field, at };
    page.edit(changes, { to, joins });
  };
  return { page, change };
}
