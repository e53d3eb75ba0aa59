import type { ComponentChildren } from "preact";

import { barList } from "../charts/bars";
import { heatMap } from "../charts/heat-map";
import { lines } from "../charts/lines";
import { colour, type Drawing, maxSeries } from "../charts/style";
import { Headline } from "./headline";
import { MetricCard } from "./metric-card";
import { axesOf, distinct, hasColumn, labelOf, type Line, linesOf, metricsOf } from "./tables";
import { TextTableView } from "./text-table";
import type { Column, Solution, Table } from "./types";

/** The first axis runs across. Each value of the others is a line, and a row of the heat map. */
function drawGrid(table: Table, metric: Column): Drawing[] {
  const [across, ...others] = axesOf(table);
  if (!across) return [];
  const named = (row: Line, axis: Column) => `${labelOf(axis)} ${row.words(axis.name)}`;
  const tip = (row: Line) =>
    [...axesOf(table).map((axis) => named(row, axis)), `${labelOf(metric)}: ${row.words(metric.name)}`].join(
      "\n",
    );

  const points = linesOf(table).map((row) => ({
    x:
      across.quantity === "chance"
        ? 100 * (row.number(across.name) ?? 0)
        : (row.number(across.name) ?? row.words(across.name)),
    y: row.number(metric.name),
    series: others.map((axis) => named(row, axis)).join(", "),
    tip: tip(row),
  }));
  const cells = linesOf(table).map((row) => ({
    x: row.words(across.name),
    y: others.map((axis) => row.words(axis.name)).join(", "),
    value: row.number(metric.name),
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
  const bars = linesOf(table).map(({ number, words }) => ({
    label: words("stat"),
    value: number(`${metric.name}_change`) ?? 0,
    words: words(`${metric.name}_change`),
    colour: colour(words("stat").startsWith("Defender") ? "defender" : "attacker"),
  }));
  const telling = bars.filter((bar) => bar.value !== 0);
  return [barList(telling.length > 0 ? telling : bars)];
}

export function SweepResults({ table }: { table: Table }) {
  const draw = hasColumn(table, "stat") ? drawWeights : drawGrid;
  return (
    <>
      <MetricCard title={table.title} metrics={metricsOf(table)} draw={(metric) => draw(table, metric)} />
      <section class="card">
        <TextTableView table={table.shown} />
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
      <TextTableView table={table.shown} />
    </section>
  );
}
