// What the commands print with `--format json`, which the API returns too.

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
}

export interface Table {
  title: string;
  columns: Column[];
  rows: Row[];
  notes: string[];
}

/** A table whose cells are already worded. */
export interface TextTable {
  title: string;
  headings: { text: string; align: "left" | "right" }[];
  rows: string[][];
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

export interface FightResult {
  ruleset: string;
  method: "exact" | "simulate";
  duration_unit: string;
  metrics: Record<string, number | null>;
  intervals: Record<string, [number, number]>;
  distributions: Record<string, Histogram>;
  warnings: string[];
  report: {
    title: string;
    names: PerSide<string>;
    outcomes?: Record<string, string>;
    headline: string;
    verdict: string;
    tables: TextTable[];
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
}

export interface Matrix extends Table {
  ranking?: Table;
}
