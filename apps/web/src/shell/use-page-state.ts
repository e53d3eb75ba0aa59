import { useEffect, useRef, useState } from "preact/hooks";

import { fragmentOf, stateOf } from "../state/link";
import type { State, Work } from "../state/state";

/** Browsers limit how often the address may change. */
const addressPauseMs = 400;

/** The page's state. It starts from the address, and follows it when another link is pasted in. */
export function usePageState(first: string, complain: (error: unknown) => void) {
  const fresh: State = { view: "fight", ruleset: first, work: {} };
  const fromAddress = (otherwise: State) => {
    try {
      return location.hash.length > 1 ? stateOf(location.hash.slice(1)) : otherwise;
    } catch (error) {
      complain(error);
      return otherwise;
    }
  };
  const [state, setState] = useState(() => fromAddress(fresh));
  const shelved = useRef(new Map<string | null, Work>());

  useEffect(() => {
    const follow = () => setState(fromAddress);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });

  /** What was set for a game is kept while another is on show. */
  const update = (changes: Partial<State>) =>
    setState((old) => {
      shelved.current.set(old.ruleset, old.work);
      const next = { ...old, ...changes };
      return { ...next, work: changes.work ?? shelved.current.get(next.ruleset) ?? {} };
    });
  const change = (changes: Work) => setState((old) => ({ ...old, work: { ...old.work, ...changes } }));
  return { state, update, change };
}

export function linkTo(state: State): string {
  return new URL(`#${fragmentOf(state)}`, location.href).href;
}

/** Keeps the state in the address once it changes, so that a reload or a bookmark loses nothing. */
export function useAddress(state: State): void {
  const opened = useRef(state);
  useEffect(() => {
    if (state === opened.current) return;
    const timer = setTimeout(() => history.replaceState(null, "", linkTo(state)), addressPauseMs);
    return () => clearTimeout(timer);
  }, [state]);
}
