import type { PerSide } from "../results/types";
import type { Draft, Texts } from "../state/state";

export interface Problem {
  message: string;
  path: string;
  file: string;
  line: number;
  column: number;
}

export interface Catalogue {
  rulesets: { name: string; summary: string; duel: boolean }[];
  first: string;
  starter: string;
}

export interface Field {
  name: string;
  type: "whole" | "real" | "fraction" | "flag" | "choice" | "dice" | "text";
  role: "none" | "attack" | "defence" | "health" | "cost";
  min: number | null;
  above: number | null;
  max: number | null;
  names: string[];
  default: string | null;
  required: boolean;
  /** What it takes, in words. */
  takes: string;
  unit: string;
  help: string;
}

/** A ruleset, as `/api/form` describes it. The page knows nothing else about any game. */
export interface Game {
  name: string;
  summary: string;
  sides: PerSide<{ name: string; several: boolean }>;
  stats: Field[];
  rules: Field[];
  bare_number: string;
  headline: string;
  metrics: { name: string; label: string }[];
  roster: {
    units: { id: string; name: string; stats: Texts }[];
    groups: { id: string; name: string; units: Texts[] }[];
  };
  planner: { summary: string; options: Field[] } | null;
  example: Draft;
}

export interface CheckedScenario {
  ruleset: string;
  entries: Draft;
  yaml: string;
}

/** A request to `/api/ROUTE`. */
export interface Question {
  route: string;
  body: object;
}
