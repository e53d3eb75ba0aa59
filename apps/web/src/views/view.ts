import type { ComponentChildren } from "preact";

import type { Catalogue, Game, Question } from "../api/types";
import type { Draft, Work } from "../state/state";

/** What a view works from. */
export interface Desk {
  catalogue: Catalogue;
  game: Game;
  draft: Draft;
  work: Work;
  /** The keys of a request that give the fight. */
  fight: { scenario: object; ruleset_text?: string };
  change: (changes: Work) => void;
  complain: (error: unknown, about?: string) => void;
}

/** One way to look at a fight: what to ask the server, the controls that shape that, and how to show the answer. */
export interface View {
  question: Question;
  /** Tells apart the answers of one route that have different shapes. */
  topic?: string;
  /** Its controls include the choice of metric. */
  choosesMetric?: boolean;
  controls: ComponentChildren;
  results: (answer: never) => ComponentChildren;
}
