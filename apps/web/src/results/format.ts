// Numbers for people, by the rules of the text reports.

import type { Cell, Quantity } from "./types";

function withDecimals(value: number, decimals: number): string {
  return String(Number(value.toFixed(decimals)));
}

export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-6 || size >= 1e15) return value.toPrecision(3);
  return withDecimals(value, Math.max(1, 3 - Math.floor(Math.log10(size))));
}

/** It is `0%` or `100%` only when exactly that. */
export function formatChance(chance: number): string {
  if (chance <= 0) return "0%";
  if (chance >= 1) return "100%";
  const toNearerEnd = 100 * Math.min(chance, 1 - chance);
  if (toNearerEnd < 1e-4) return chance < 0.5 ? "<0.0001%" : ">99.9999%";
  return `${withDecimals(100 * chance, toNearerEnd < 0.01 ? 4 : 2)}%`;
}

/** A chance short enough for a cell of a heat map. */
export function briefChance(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance < 1 && chance > 0.99) return ">99%";
  return `${Math.round(100 * chance)}%`;
}

export function formatCell(cell: Cell | undefined, quantity: Quantity = "number"): string {
  if (typeof cell !== "number") return cell ?? "–";
  return quantity === "chance" ? formatChance(cell) : formatNumber(cell);
}

/** A difference, with its sign. That of two chances is in percentage points. */
export function formatChange(change: Cell | undefined, quantity: Quantity): string {
  if (typeof change !== "number" || change === 0) return formatCell(change);
  const size = Math.abs(change);
  const words = quantity === "chance" ? formatChance(size).replace("%", " pts") : formatNumber(size);
  return (change > 0 ? "+" : "−") + words;
}

/** `max_damage` as "Max damage". */
export function titleOf(name: string): string {
  const words = name.replaceAll(/[_.]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A sentence with games by their titles, where it had their names. */
export function withTitles(sentence: string, titles: Record<string, string>): string {
  const titled = new Map(Object.entries(titles));
  return sentence.replaceAll(/[\w-]+/g, (word) => titled.get(word) ?? word);
}

/** A rule's sentence, with any formula in it written as a person would say it. */
export function withoutCode(sentence: string): string {
  return sentence
    .replaceAll(/\b(self|rules)\.(?=\w)/g, "")
    .replaceAll(/\b(target|attacker|defender)\.(?=\w)/g, "the $1's ")
    .replaceAll(" * ", " × ")
    .replaceAll("_", " ");
}
