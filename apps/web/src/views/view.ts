import type { ComponentChildren } from "preact";

import type { Catalogue, Game, Question, ReadRoster, Roster } from "../api/types";
import type { Notices } from "../shell/notices";
import type { Edits, PageDocument } from "../state/document";
import type { scenarioOf } from "../state/draft";
import type { brought } from "../state/rosters";
import type { Draft, RosterFile, Work } from "../state/state";

/** The keys of a request that give the fight. */
export interface Fight {
  scenario: ReturnType<typeof scenarioOf>;
  ruleset_text?: string;
  roster: ReturnType<typeof brought>["references"];
  files: ReturnType<typeof brought>["files"];
}

/** One of the user's rosters, with what the game makes of it. */
export interface Sheet {
  id: string;
  file: RosterFile;
  read: ReadRoster;
  /** Otherwise only the matrix plays it. */
  inFight: boolean;
}

export interface Loaded {
  game: Game;
  draft: Draft;
  fight: Fight;
  sheets: Sheet[];
  /** The game's own units. */
  builtIn: Roster;
  /** The keys of a request that give only the game. */
  rules: object;
}

/** What every part of the page works from. */
export interface Shell {
  catalogue: Catalogue;
  page: PageDocument;
  /** One action, which can be undone. */
  edit: (edits: Edits) => void;
  notices: Notices;
}

/** What a view works from. */
export interface Desk extends Shell, Loaded {
  work: Work;
  /** The answer to the view's `preliminary` question. */
  known?: object;
  /** Edits the fight's own item. */
  change: (changes: Work) => void;
  setFight: (fight: Draft, more?: Work) => void;
}

/** One way to look at a fight: what to ask the engine, the controls that shape that, and how to show the answer. */
export interface View {
  /** What must be asked first, since `question` or the controls rest on it. */
  preliminary?: Question;
  /** Undefined while there is nothing to ask. */
  question: Question | undefined;
  /** Tells apart the answers of one route that have different shapes. */
  topic?: string;
  /** How many trials of each fight make a first estimate, if the view has one. */
  roughTrials?: number;
  /** Its reply is no report, so it has no words to draw and nothing to download. */
  undrawn?: boolean;
  /** Its controls include the choice of metric. */
  choosesMetric?: boolean;
  controls: ComponentChildren;
  /** Nothing may be put in the fight from an answer that is `stale`: rough, or to an older question. */
  results: (answer: never, stale: boolean) => ComponentChildren;
}
