import type { PerSide, Quantity, Side, Standing } from "../results/types";
import type { Draft, Texts } from "../state/state";

export interface Problem {
  message: string;
  path: string;
  file: string;
  line: number;
  column: number;
}

export interface Listing {
  name: string;
  title: string;
  summary: string;
  /** It can be extended, and its mechanics compared. */
  duel: boolean;
  /** It has tables or several files. */
  large: boolean;
  opens_on_battle: boolean;
  /** Who fights in its example. */
  example: PerSide<string>;
}

export interface Catalogue {
  rulesets: Listing[];
  first: string;
  /** The server was started for `first`. */
  chosen: boolean;
  starter: string;
}

export interface Field {
  name: string;
  type: "whole" | "real" | "fraction" | "flag" | "choice" | "dice" | "text" | "word" | "list" | "record";
  role: "none" | "attack" | "defence" | "health" | "cost";
  min: number | null;
  above: number | null;
  max: number | null;
  names: string[];
  default: string | null;
  required: boolean;
  has_example: boolean;
  /** What it takes, in words. */
  takes: string;
  unit: string;
  help: string;
  /** It matters only while one of these holds: `self.style=melee`. */
  only_with: string[];
  /** Of a list: what each item is. `min` and `max` bound its length. */
  item?: Field | null;
  distinct?: boolean;
  /** Of a record: the name of its kind. */
  record?: string | null;
}

export interface RecordKind {
  name: string;
  fields: Field[];
  /** The named ones, each with the values that are not its fields' defaults. */
  table: { id: string; name: string; values: Texts }[];
}

export interface Metric {
  name: string;
  label: string;
  quantity: Quantity;
  attacker_wants_more: boolean;
}

export interface ListedUnit {
  id: string;
  name: string;
  stats: Texts;
  cost: number | null;
  /** The name of the user's roster that it is from. */
  from?: string;
  /** An earlier roster has its id, so a fight cannot name it. */
  hidden?: boolean;
}

export interface Roster {
  units: ListedUnit[];
  groups: { id: string; name: string; units: Texts[] }[];
}

/** One of the user's rosters, as a game reads it. One that cannot be read has only `problems`. */
export interface ReadRoster extends Partial<Roster> {
  notes?: string[];
  bad_rows?: { id: string; name: string; problems: Problem[] }[];
  problems?: Problem[];
}

/** What `/api/open` finds in a file. */
export interface OpenedFile {
  name: string;
  /** Null for YAML or JSON that has a mistake. */
  kind: "scenario" | "ruleset" | "roster" | null;
  text?: string;
  /** A workbook's, in place of `text`. A cell is its column and its text. */
  sheets?: { name: string; rows: [number, string][][] }[];
  version?: string;
  /** The file that a roster's map names. */
  file?: string | null;
  /** What a scenario has under the key in which Save keeps the units that stay home. */
  staying_home?: unknown;
  /** A scenario's roster: the file that it names, and its text if it is more than that name. */
  roster?: { file: string | null; text: string | null };
}

/** The reply to a question with `drawn`. */
export interface Drawn {
  drawn: object;
  downloads: { text: string; csv: string; ranking?: string };
}

/** A ruleset, as `/api/form` describes it. The page knows nothing else about any game. */
export interface Game {
  name: string;
  title: string;
  summary: string;
  sides: PerSide<{ name: string; several: boolean }>;
  stats: Field[];
  rules: Field[];
  records: RecordKind[];
  /** The key under which an entry says how it starts, unless that is one of the stats. */
  status: Field | null;
  /** What it may say there. A condition has `fields`. */
  statuses: (Field & { fields?: Field[] })[];
  /** An entry's count, unless that is one of the stats. */
  count: Field | null;
  /** Null where the ruleset has its own kind of battle, with no tactics or waves. */
  tactics: Field | null;
  bare_number: string;
  headline: string;
  /** The headline, if that is other than winning and can be played for. Otherwise it is empty. */
  goal: string;
  metrics: Metric[];
  /** The few that the page offers. */
  percentiles: Metric[];
  roster: Roster;
  /** One for each of the request's. */
  rosters: ReadRoster[];
  planner: { summary: string; options: Field[] } | null;
  example: Draft;
  /** Its YAML, which is empty for a game in C++. */
  source: string;
  /** Its rules in words. */
  mechanics: { label: string; words: string }[];
}

export interface CheckedScenario {
  ruleset: string;
  entries: Draft;
  /** Each entry's stats, with its formulas worked out and its gear on. */
  finished: PerSide<Texts[]>;
  yaml: string;
  notes: string[];
}

interface Option {
  id: number;
  words: string;
  value: number | null;
  error: number | null;
  /** How often best play takes it. */
  share: number;
  best: boolean;
  habit: boolean;
}

/** The reply of `/api/play`. */
export type Position = {
  method: "exact" | "simulate";
  goal: { name: string; label: string; is_chance: boolean };
  value: number | null;
  duration_unit: string;
  log: { time: number; words: string }[];
  units: (Standing & { name: string; side: Side; health: number; full_health: number })[];
} & (
  | { next: "choice"; side: Side; unit: string; options: Option[] }
  | { next: "roll"; ways: { id: number; words: string; chance: number; value: number | null }[] }
  | { next: "end"; outcome: `${Side}_win` | "draw" | "unfinished" | null }
);

/** A request to `/api/ROUTE`. */
export interface Question {
  route: string;
  body: object;
}
