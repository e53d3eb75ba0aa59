import { barList } from "../charts/bars";
import { Chart } from "../charts/chart";
import { lines } from "../charts/lines";
import { colour, seriesColour } from "../charts/style";
import { formatCell, formatChange, formatNumber, titleOf, withoutCode, withTitles } from "./format";
import { MetricCard } from "./metric-card";
import {
  distinct,
  labelOf,
  metricsOf,
  numberAt,
  shownColumns,
  sideBySide,
  toTextTable,
  wordsAt,
} from "./tables";
import { TextTableView } from "./text-table";
import type { Cell, Column, Mechanics, Row, Table, TextTable } from "./types";

/** A bar for each row, named by its `key` column. */
function rowBars(table: Table, key: string, metric: Column, tint: (index: number) => string) {
  const bars = table.rows.map((row, index) => ({
    label: formatCell(row[key]),
    value: numberAt(row, metric.name) ?? 0,
    words: wordsAt(row, metric),
    colour: tint(index),
  }));
  return [barList(bars, metric.quantity === "chance" ? 1 : 0)];
}

export function CompareResults({ table: given }: { table: Table }) {
  const isShared = (name: string) => distinct(given.rows.map((row) => row[name])).length === 1;
  // Each row has its own unit of time. Where they agree, it goes beside every duration.
  const unit = isShared("duration_unit") && given.rows[0]?.duration_unit;
  const timed = (column: Column) =>
    unit && column.quantity === "duration" ? { ...column, unit: formatCell(unit) } : column;
  const table = { ...given, columns: given.columns.map(timed) };
  const comparable = metricsOf(table).filter(
    (metric) => metric.quantity !== "duration" || isShared("duration_unit"),
  );
  const isIdle = (name: string) =>
    (["ruleset", "duration_unit"].includes(name) && isShared(name)) ||
    (["draw", "unfinished"].includes(name) && table.rows.every((row) => row[name] === 0));
  const columns = shownColumns(table).filter(({ name }) => !name.endsWith("_change") && !isIdle(name));
  const withChange = (row: Row, column: Column) => {
    const change = numberAt(row, `${column.name}_change`);
    return wordsAt(row, column) + (change ? `\n${formatChange(change, column.quantity)}` : "");
  };
  const figures: TextTable = {
    title: "",
    headings: columns.map((column) => ({ text: labelOf(column), align: "right" })),
    rows: table.rows.map((row) => columns.map((column) => withChange(row, column))),
    notes: table.notes,
  };
  return (
    <>
      <MetricCard
        title={table.title}
        metrics={comparable}
        draw={(metric) =>
          rowBars(table, "scenario", metric, (index) => colour(index === 0 ? "faint" : "attacker"))
        }
      />
      <section class="card changes">
        <TextTableView table={sideBySide(figures)} />
      </section>
    </>
  );
}

/** The table with each game by its title, and its words free of code. */
function inPlainWords(table: Table, titles: Mechanics["games"] = {}): Table {
  const plain = ([name, cell]: [string, Cell | undefined]): [string, Cell | undefined] =>
    typeof cell === "string"
      ? [name, name === "ruleset" ? (titles[cell] ?? cell) : withoutCode(cell)]
      : [name, cell];
  return {
    ...table,
    rows: table.rows.map((row) => Object.fromEntries(Object.entries(row).map(plain))),
    notes: table.notes.map((note) => withoutCode(withTitles(note, titles))),
  };
}

export function MechanicsResults({ mechanics }: { mechanics: Mechanics }) {
  const measures = inPlainWords(mechanics.measures, mechanics.games);
  const curves = inPlainWords(mechanics.curves, mechanics.games);
  const hints = shownColumns(measures)
    .slice(1)
    .map(({ help }) => help);
  const points = curves.rows.map((row) => ({
    x: numberAt(row, "defence") ?? 0,
    y: numberAt(row, "damage"),
    series: formatCell(row.ruleset),
    tip: `${formatCell(row.ruleset)}\n${formatNumber(numberAt(row, "defence") ?? 0)} × defence: ${formatCell(row.damage, "chance")} of the damage`,
  }));
  // Every match is scaled to one length, so the measures of length make the dullest chart to open on.
  const drawable = measures.columns
    .filter(({ name }) => measures.rows.some((row) => numberAt(row, name) !== undefined))
    .sort((a, b) => Number(b.quantity === "chance") - Number(a.quantity === "chance"));
  const inWords = distinct(mechanics.policies.rows.map((row) => formatCell(row.ruleset))).map(
    (game): TextTable => ({
      // The name in brackets is the one to write in a file.
      title: mechanics.games?.[game] ? `${mechanics.games[game]} (${game})` : game,
      headings: [],
      rows: mechanics.policies.rows
        .filter((row) => row.ruleset === game)
        .map((row) => [titleOf(formatCell(row.policy)), withoutCode(formatCell(row.words))]),
      notes: [],
    }),
  );
  return (
    <>
      <MetricCard
        title={measures.title}
        metrics={drawable}
        draw={(measure) => rowBars(measures, "ruleset", measure, seriesColour)}
      />
      <section class="card">
        <TextTableView table={{ ...sideBySide(toTextTable(measures, "")), hints }} />
      </section>
      {points.length > 0 && (
        <section class="card">
          <Chart
            title={curves.title}
            drawing={lines(points, "Defence, as a multiple of the unit's own", "chance")}
          />
          {curves.notes.map((note) => (
            <p class="muted small">{note}</p>
          ))}
        </section>
      )}
      <section class="card">
        <h2>{mechanics.policies.title}</h2>
        <div class="pair workings">
          {inWords.map((table) => (
            <TextTableView table={table} />
          ))}
        </div>
      </section>
    </>
  );
}
