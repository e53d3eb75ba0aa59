import type { ComponentChildren } from "preact";

import { barList } from "../charts/bars";
import { heatMap } from "../charts/heat-map";
import { lines } from "../charts/lines";
import { colour, type Drawing, maxSeries } from "../charts/style";
import { formatCell, formatChange, titleOf } from "./format";
import { Headline } from "./headline";
import { MetricCard } from "./metric-card";
import { axesOf, distinct, hasColumn, labelOf, metricsOf, numberAt, toTextTable, wordsAt } from "./tables";
import { TextTableView } from "./text-table";
import type { Column, Row, Solution, Table } from "./types";

/** The first axis runs across. Each value of the others is a line, and a row of the heat map. */
function drawGrid(table: Table, metric: Column): Drawing[] {
  const [across, ...others] = axesOf(table);
  if (!across) return [];
  const named = (row: Row, axis: Column) => `${labelOf(axis)} ${wordsAt(row, axis)}`;
  const tip = (row: Row) =>
    [...axesOf(table).map((axis) => named(row, axis)), `${labelOf(metric)}: ${wordsAt(row, metric)}`].join(
      "\n",
    );

  const points = table.rows.map((row) => ({
    x: across.quantity === "chance" ? 100 * (numberAt(row, across.name) ?? 0) : (row[across.name] ?? ""),
    y: numberAt(row, metric.name),
    series: others.map((axis) => named(row, axis)).join(", "),
    tip: tip(row),
  }));
  const cells = table.rows.map((row) => ({
    x: wordsAt(row, across),
    y: others.map((axis) => wordsAt(row, axis)).join(", "),
    value: numberAt(row, metric.name),
    tip: tip(row),
  }));
  const xLabel = labelOf(across) + (across.quantity === "chance" ? " (%)" : "");
  const fewSeries = distinct(points.map((point) => point.series)).length <= maxSeries;
  return [
    ...(fewSeries ? [lines(points, xLabel, metric.quantity)] : []),
    ...(others.length > 0 ? [heatMap(cells, labelOf(across), others.map(labelOf).join(", "), metric)] : []),
  ];
}

function drawWeights(table: Table, metric: Column): Drawing[] {
  const bars = table.rows.map((row) => {
    const change = numberAt(row, `${metric.name}_change`);
    return {
      label: formatCell(row.stat),
      value: change ?? 0,
      words: formatChange(change, metric.quantity),
      colour: colour(formatCell(row.stat).startsWith("Defender") ? "defender" : "attacker"),
    };
  });
  const telling = bars.filter((bar) => bar.value !== 0);
  return [barList(telling.length > 0 ? telling : bars)];
}

/** The weights with each stat in words, and without the stats that change nothing. */
function plainWeights(table: Table): Table {
  const telling = table.rows.filter((row) =>
    metricsOf(table).some(({ name }) => row[`${name}_change`] !== 0),
  );
  const rows = telling.length > 0 ? telling : table.rows;
  const inWords = (note: string) =>
    note.replaceAll(/\b(attacker|defender|rules)(\.\w+)+/g, (path) => titleOf(path).toLowerCase());
  const idle = rows.length < table.rows.length ? ["One more point of any other stat changes nothing."] : [];
  return {
    ...table,
    rows: rows.map((row) => ({ ...row, stat: titleOf(formatCell(row.stat)) })),
    notes: [...table.notes.map(inWords), ...idle],
  };
}

export function SweepResults({ table: given }: { table: Table }) {
  const [table, draw] = hasColumn(given, "stat") ? [plainWeights(given), drawWeights] : [given, drawGrid];
  return (
    <>
      <MetricCard title={table.title} metrics={metricsOf(table)} draw={(metric) => draw(table, metric)} />
      <section class="card">
        <TextTableView table={toTextTable(table, "")} />
      </section>
    </>
  );
}

/** The answer of `solve`, which is its title, and the evidence. */
export function SolveResults({ table, action }: { table: Solution; action?: ComponentChildren }) {
  return (
    <section class="card answer" aria-label="Answer">
      <Headline text={table.title} figure={table.value} />
      {action}
      <TextTableView table={toTextTable(table, "")} />
    </section>
  );
}
