import type { ComponentChildren } from "preact";

import type { Catalogue, Game, Question } from "../api/types";
import type { FightResult } from "../results/types";
import type { Notices } from "../shell/notices";
import type { Draft, Place, Work } from "../state/state";

/** The keys of a request that give the fight. */
export interface Fight {
  scenario: object;
  ruleset_text?: string;
  roster_text?: string;
  roster_name?: string;
}

/** What a view works from. */
export interface Desk {
  catalogue: Catalogue;
  game: Game;
  draft: Draft;
  work: Work;
  fight: Fight;
  /** The keys of a request that give only the game. */
  rules: object;
  /** The fight's own result, in the one view that needs it. */
  present: FightResult | undefined;
  /** What was passed over in the user's roster. */
  rosterNotes: string[];
  /** One action, which can be undone. With `to`, it goes there and changes that game's work. */
  change: (changes: Work, to?: Place) => void;
  setFight: (fight: Draft, more?: Work) => void;
  notices: Notices;
}

/** One way to look at a fight: what to ask the engine, the controls that shape that, and how to show the answer. */
export interface View {
  /** Undefined while there is nothing to ask. */
  question: Question | undefined;
  /** Tells apart the answers of one route that have different shapes. */
  topic?: string;
  /** How many trials of each fight make a first estimate, if the view has one. */
  roughTrials?: number;
  /** Its controls include the choice of metric. */
  choosesMetric?: boolean;
  /** Where there is more than one CSV file: the keys that ask for each. */
  sheets?: (answer: never) => Record<string, object>;
  controls: ComponentChildren;
  results: (answer: never) => ComponentChildren;
}
