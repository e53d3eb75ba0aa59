// Reads the column conventions that every analysis shares.

import { titleOf } from "./words";
import type { Column, Table } from "./types";

/** One row, for a chart: its numbers to draw, and its words to label them with. */
export interface Line {
  number: (name: string) => number | undefined;
  words: (name: string) => string;
}

export function linesOf({ rows, words }: Table): Line[] {
  return words.map((texts, at) => ({
    number: (name) => {
      const cell = rows[at]?.[name];
      return typeof cell === "number" ? cell : undefined;
    },
    words: (name) => texts[name] ?? "",
  }));
}

export function hasColumn(table: Table, name: string): boolean {
  return table.columns.some((column) => column.name === name);
}

/** A metric is a column that has a standard error beside it. */
export function metricsOf(table: Table): Column[] {
  return table.columns.filter((column) => hasColumn(table, `${column.name}_se`));
}

/** The stats and rules that differ from row to row. */
export function axesOf(table: Table): Column[] {
  return table.columns.filter(({ name }) => name.includes("."));
}

export function labelOf(column: Column): string {
  const label = column.label && column.label !== column.name ? column.label : titleOf(column.name);
  const unit = column.quantity === "duration" && column.unit;
  return unit && !label.toLowerCase().includes(unit) ? `${label}, in ${unit}` : label;
}

export function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}
