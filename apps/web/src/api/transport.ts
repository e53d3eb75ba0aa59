// How the page reaches the engine. Every request goes through one Transport, which the entry point chooses.

import type { Problem, Question } from "./types";

export interface Sending {
  /** Calls the work off. What becomes of the promise is then ignored. */
  signal?: AbortSignal;
  /** Told of the share that is done, from 0 to 1, by a transport that knows it. */
  onProgress?: (share: number) => void;
}

/** Gives the text of the reply. It throws Refused or Unreachable. */
export type Transport = (question: Question, sending: Sending) => Promise<string>;

/** The engine read the request and found fault with it. */
export class Refused extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.message).join("\n"));
  }
}

/** The engine gave no answer, so the same request may be worth another try. */
export class Unreachable extends Error {}
