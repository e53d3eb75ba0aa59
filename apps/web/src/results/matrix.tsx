import { barList } from "../charts/bars";
import { heatMap } from "../charts/heat-map";
import { colour } from "../charts/style";
import { formatCell, titleOf } from "./format";
import { MetricCard } from "./metric-card";
import { distinct, hasColumn, labelOf, metricsOf, numberAt, toTextTable, wordsAt } from "./tables";
import { TextTableView } from "./text-table";
import { type Column, type Matrix, type Row, sides, type Table } from "./types";

const barsShown = 20;

function drawMatchups(matchups: Table, ranking: Table | undefined, metric: Column) {
  const ranks = new Map(ranking?.rows.map((row, rank) => [formatCell(row.unit), rank]));
  const rankOf = (name: string) => ranks.get(name) ?? ranks.size;
  const cells = matchups.rows.map((row) => {
    const [y, x] = [formatCell(row.attacker), formatCell(row.defender)];
    return {
      x,
      y,
      value: numberAt(row, metric.name),
      tip: `${y} attacks ${x}\n${labelOf(metric)}: ${wordsAt(row, metric)}`,
    };
  });
  // With the best first on both axes, a unit that breaks the pattern stands out.
  cells.sort((a, b) => rankOf(a.y) - rankOf(b.y) || rankOf(a.x) - rankOf(b.x));
  return [heatMap(cells, "Defender", "Attacker", metric)];
}

function drawRanking(rows: Row[], metric: Column) {
  const bars = rows.map((row) => ({
    label: formatCell(row.unit),
    value: numberAt(row, metric.name) ?? 0,
    words: wordsAt(row, metric),
    colour: colour("attacker"),
  }));
  return [barList(bars, metric.quantity === "chance" ? 1 : 0)];
}

/** The best few as bars. Where a long ranking starts with sure wins, the closest fights say more. */
function RankingCard({ ranking }: { ranking: Table }) {
  const { rows } = ranking;
  const metrics = metricsOf(ranking);
  const valueOf = (row: Row) => numberAt(row, metrics[0]?.name ?? "") ?? 0;
  const card = (title: string, shown: Row[]) =>
    rows.length > barsShown && distinct(shown.map(valueOf)).length === 1 ? null : (
      <MetricCard title={title} metrics={metrics} draw={(metric) => drawRanking(shown, metric)} />
    );
  if (rows.length <= barsShown) return card("Ranking", rows);

  const best = rows.slice(0, barsShown);
  if (metrics[0]?.name !== "attacker_win" || best.some((row) => valueOf(row) <= 0.99))
    return card(`The best ${barsShown} of ${rows.length}`, best);
  const wins = rows.filter((row) => valueOf(row) >= 0.5).length;
  const end = Math.min(rows.length, wins + barsShown / 2);
  return card(`The ${barsShown} closest fights of ${rows.length}`, rows.slice(end - barsShown, end));
}

/** A unit or side that has no name comes by its id, which is put in words as the form puts it. */
function named(table: Table): Table {
  const inWords = (row: Row) =>
    [...sides, "unit", "dominated_by"].flatMap((key) => {
      const cell = row[key];
      return typeof cell === "string" && /^[a-z0-9_]+$/.test(cell) ? [[key, titleOf(cell)] as const] : [];
    });
  return { ...table, rows: table.rows.map((row) => ({ ...row, ...Object.fromEntries(inWords(row)) })) };
}

export function MatrixResults({ matrix: given }: { matrix: Matrix }) {
  const matrix = named(given);
  const ranking = hasColumn(matrix, "rank") ? matrix : given.ranking && named(given.ranking);
  const isGrid = sides.every((side) => distinct(matrix.rows.map((row) => row[side])).length > 1);
  return (
    <>
      {isGrid || !ranking ? (
        <MetricCard
          title={matrix.title}
          metrics={metricsOf(matrix)}
          draw={(metric) => drawMatchups(matrix, ranking, metric)}
        />
      ) : (
        <RankingCard ranking={ranking} />
      )}
      <section class="card">
        <TextTableView table={toTextTable(ranking ?? matrix, ranking?.title ?? "")} />
      </section>
    </>
  );
}
