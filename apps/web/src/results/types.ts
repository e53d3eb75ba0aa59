// What the commands print with `--format json`, with the words that commands/api/drawn.hpp adds.

export const sides = ["attacker", "defender"] as const;
export type Side = (typeof sides)[number];
export type PerSide<T> = Record<Side, T>;

export type Quantity = "number" | "chance" | "duration";
export type Cell = number | string | null;
export type Row = Record<string, Cell | undefined>;

export interface Column {
  name: string;
  label: string;
  quantity: Quantity;
  unit?: string;
  help?: string;
  /** It holds differences, which are shown with their signs. */
  change?: boolean;
}

export interface Table {
  /** Its title, if the table is of one game. */
  game?: string;
  title: string;
  columns: Column[];
  rows: Row[];
  notes: string[];
  /** The cells of `rows` as text, each with its error. A very long table has only its first rows here. */
  words: Record<string, string>[];
  shown: TextTable;
  /** The answer in a sentence, where the title is not that. */
  headline?: string;
}

/** A table whose cells are already worded. */
export interface TextTable {
  title: string;
  headings: { text: string; align: "left" | "right" }[];
  rows: string[][];
  /** A line on each row, under its first cell. */
  hints?: (string | undefined)[];
  notes: string[];
}

/** Chance spread evenly from `low` to `high`, or at one point when they are equal. */
export interface Bin {
  low: number;
  high: number;
  chance: number;
}

export interface Histogram {
  bins: Bin[];
  omitted: number;
  percentiles?: Record<"10" | "50" | "90", number | null>;
}

export interface PlanPart {
  position: number;
  label: string;
  changes: Record<string, string | number | boolean>;
}

export interface Plan {
  goal: string;
  search: string;
  order: PlanPart[];
  stay_home: PlanPart[];
}

export interface EntryResult {
  name: string;
  count: number;
  wave: number;
  survivors: number;
  health_left: number;
  /** These have no mean in a fight that may never end. */
  damage_dealt: number | null;
  actions: Record<string, number | null>;
}

/** What shows of a unit besides its health. A status that says no more than its name is "true". */
export interface Standing {
  benched: boolean;
  statuses: Record<string, string>;
}

export interface FightLog {
  /** One that is summoned `joins` at that step, from 1. */
  units: { name: string; side: Side; health: number; joins?: number }[];
  /** How a unit stands once `step` steps have been told. */
  changes: (Standing & { step: number; unit: number })[];
  /** `unit` and `health` go by the order of `units`. */
  steps: { time: number; unit: number | null; words: string; health: number[] }[];
}

export interface FightResult {
  game: string;
  method: "exact" | "simulate";
  duration_unit: string;
  metrics: Record<string, number | null>;
  /** The chance of each outcome, as text. */
  words: Record<string, string>;
  intervals: Record<string, [number, number]>;
  distributions: Record<string, Histogram>;
  units?: PerSide<EntryResult[]>;
  log?: FightLog | null;
  warnings: string[];
  /** Those of `warnings` that belong beside the answer. */
  first_warnings: string[];
  report: {
    title: string;
    names: PerSide<string>;
    outcomes?: Record<string, string>;
    headline: string;
    verdict: string;
    key_figures?: { label: string; value: string }[];
    tables: TextTable[];
    /** The game's own distributions. */
    charted: { name: string; label: string }[];
    explain?: TextTable[];
    log?: TextTable | null;
    method: string;
    assumptions: string[];
  };
  plan?: Plan;
}

export interface Mechanics {
  policies: Table;
  measures: Table;
  curves: Table;
  /** The title of each ruleset. */
  games?: Record<string, string>;
}

export interface Matrix extends Table {
  ranking?: Table;
}

export interface Solution extends Table {
  for: string;
  reached: boolean;
  value: number | null;
}

export interface Best extends Table {
  side: Side;
  goal: { metric: string };
  exhaustive: boolean;
  choices: number;
  /** In the order of `rows`. */
  best: { gear?: string[]; units?: { unit: string; count: number }[]; cost: number; tied: boolean }[];
}
