// Reads the column conventions that every analysis shares.

import { formatCell, formatChange, titleOf } from "./format";
import type { Column, Row, Table, TextTable } from "./types";

export function hasColumn(table: Table, name: string): boolean {
  return table.columns.some((column) => column.name === name);
}

/** A metric is a column that has a standard error beside it. */
export function metricsOf(table: Table): Column[] {
  return table.columns.filter((column) => hasColumn(table, `${column.name}_se`));
}

const isSetting = (column: Column) => column.name.includes(".");

/** The stats and rules that differ from row to row. */
export function axesOf(table: Table): Column[] {
  return table.columns.filter(isSetting);
}

export function labelOf(column: Column): string {
  const label = column.label && column.label !== column.name ? column.label : titleOf(column.name);
  const unit = column.quantity === "duration" && column.unit;
  return unit && !label.toLowerCase().includes(unit) ? `${label}, in ${unit}` : label;
}

export function numberAt(row: Row, name: string): number | undefined {
  const cell = row[name];
  return typeof cell === "number" ? cell : undefined;
}

/** A stat or rule's value is given in full, since two that differ may round alike. */
function settingWords(value: number, { quantity }: Column): string {
  return quantity === "chance" ? `${Number((100 * value).toPrecision(12))}%` : String(value);
}

/** A cell in words, with its standard error if it was sampled. */
export function wordsAt(row: Row, column: Column): string {
  if (column.change || column.name.endsWith("_change"))
    return formatChange(row[column.name], column.quantity);
  if (column.name === "method" && row.method === "simulate") return "sampled";
  const value = numberAt(row, column.name);
  if (value !== undefined && isSetting(column)) return settingWords(value, column);
  const words = formatCell(row[column.name], column.quantity);
  const error = numberAt(row, `${column.name}_se`);
  return error ? `${words} ± ${formatCell(Number(error.toPrecision(2)), column.quantity)}` : words;
}

/** The columns that tell a reader something. */
export function shownColumns(table: Table): Column[] {
  const errors = metricsOf(table).map((metric) => `${metric.name}_se`);
  const tells = ({ name }: Column) => {
    if (name === "method") return distinct(table.rows.flatMap((row) => row.method ?? [])).length > 1;
    if (name === "score" && table.rows.every((row) => row.score === row.attacker_win)) return false;
    return table.rows.some((row) => (row[name] ?? null) !== null);
  };
  return table.columns.filter((column) => !errors.includes(column.name) && tells(column));
}

export function toTextTable(table: Table, title = table.title): TextTable {
  // A rank goes with its row's name, so that the two can head the row on a phone.
  const ranked = table.columns[0]?.name === "rank";
  const columns = shownColumns(table).filter(({ name }) => !ranked || name !== "rank");
  const rankOf = (row: Row, at: number) => (ranked && at === 0 && row.rank ? `#${row.rank} · ` : "");
  return {
    title,
    headings: columns.map((column) => ({
      text: labelOf(column),
      align: table.rows.some((row) => typeof row[column.name] === "number") ? "right" : "left",
    })),
    rows: table.rows.map((row) => columns.map((column, at) => rankOf(row, at) + wordsAt(row, column))),
    notes: table.notes,
  };
}

/** The table on its side, so that a few rows stand next to each other. The first column heads them. */
export function sideBySide(table: TextTable): TextTable {
  return {
    ...table,
    headings: [
      { text: "", align: "left" },
      ...table.rows.map((row) => ({ text: row[0] ?? "", align: "right" as const })),
    ],
    rows: table.headings.map(({ text }, at) => [text, ...table.rows.map((row) => row[at] ?? "")]).slice(1),
  };
}

export function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}
