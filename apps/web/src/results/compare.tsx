import { barList } from "../charts/bars";
import { Chart } from "../charts/chart";
import { lines } from "../charts/lines";
import { colour, seriesColour } from "../charts/style";
import { Verdict } from "./headline";
import { MetricCard } from "./metric-card";
import { distinct, labelOf, type Line, linesOf, metricsOf } from "./tables";
import { TextTableView } from "./text-table";
import type { Column, Mechanics, Table, TextTable } from "./types";
import { titleOf, withoutCode, withTitles } from "./words";

/** A bar for each row. */
function rowBars(
  table: Table,
  name: (line: Line) => string,
  metric: Column,
  tint: (index: number) => string,
) {
  const bars = linesOf(table).map((line, index) => ({
    label: name(line),
    value: line.number(metric.name) ?? 0,
    words: line.words(metric.name),
    colour: tint(index),
  }));
  return [barList(bars, metric.quantity === "chance" ? 1 : 0)];
}

export function CompareResults({ table }: { table: Table }) {
  // Each row has its own unit of time, and lengths are drawn only where those agree.
  const [unit, ...otherUnits] = distinct(linesOf(table).map((line) => line.words("duration_unit")));
  const comparable = metricsOf(table).flatMap((metric) =>
    metric.quantity !== "duration" ? metric : otherUnits.length > 0 ? [] : { ...metric, unit },
  );
  const tint = (index: number) => colour(index === 0 ? "faint" : "attacker");
  return (
    <>
      <Verdict text={table.headline} />
      <MetricCard
        title={table.title}
        metrics={comparable}
        draw={(metric) => rowBars(table, (line) => line.words("scenario"), metric, tint)}
      />
      <section class="card changes">
        <TextTableView table={table.shown} />
      </section>
    </>
  );
}

export function MechanicsResults({ mechanics }: { mechanics: Mechanics }) {
  const { measures, curves, games = {} } = mechanics;
  const gameOf = (line: Line) => games[line.words("ruleset")] ?? line.words("ruleset");
  const plain = (notes: string[]) => notes.map((note) => withoutCode(withTitles(note, games)));
  const measured = measures.columns.slice(1);
  const sideBySide: TextTable = {
    title: "",
    headings: ["", ...linesOf(measures).map(gameOf)].map((text, at) => ({
      text,
      align: at > 0 ? "right" : "left",
    })),
    rows: measured.map((column) => [
      labelOf(column),
      ...linesOf(measures).map((line) => withoutCode(line.words(column.name))),
    ]),
    hints: measured.map(({ help }) => help),
    notes: plain(measures.notes),
  };
  const points = linesOf(curves).map((line) => ({
    x: line.number("defence") ?? 0,
    y: line.number("damage"),
    series: gameOf(line),
    tip: `${gameOf(line)}\n${line.words("defence")} × defence: ${line.words("damage")} of the damage`,
  }));
  // Every match is scaled to one length, so the measures of length make the dullest chart to open on.
  const drawable = measures.columns
    .filter(({ name }) => linesOf(measures).some((line) => line.number(name) !== undefined))
    .sort((a, b) => Number(b.quantity === "chance") - Number(a.quantity === "chance"));
  const policies = linesOf(mechanics.policies);
  const inWords = distinct(policies.map((line) => line.words("ruleset"))).map((game): TextTable => ({
    // The name in brackets is the one to write in a file.
    title: games[game] ? `${games[game]} (${game})` : game,
    headings: [],
    rows: policies
      .filter((line) => line.words("ruleset") === game)
      .map((line) => [titleOf(line.words("policy")), withoutCode(line.words("words"))]),
    notes: [],
  }));
  return (
    <>
      <MetricCard
        title={measures.title}
        metrics={drawable}
        draw={(measure) => rowBars(measures, gameOf, measure, seriesColour)}
      />
      <section class="card">
        <TextTableView table={sideBySide} />
      </section>
      {points.length > 0 && (
        <section class="card">
          <Chart
            title={curves.title}
            drawing={lines(points, "Defence, as a multiple of the unit's own", "chance")}
          />
          {plain(curves.notes).map((note) => (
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
