import { barList } from "../charts/bars";
import { heatMap } from "../charts/heat-map";
import { colour } from "../charts/style";
import { formatCell } from "./format";
import { MetricCard } from "./metric-card";
import { distinct, hasColumn, labelOf, metricsOf, numberAt, toTextTable, wordsAt } from "./tables";
import { TextTableView } from "./text-table";
import { type Column, type Matrix, sides, type Table } from "./types";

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

function drawRanking(ranking: Table, metric: Column) {
  const bars = ranking.rows.slice(0, barsShown).map((row) => ({
    label: formatCell(row.unit),
    value: numberAt(row, metric.name) ?? 0,
    words: wordsAt(row, metric),
    colour: colour("attacker"),
  }));
  return [barList(bars, metric.quantity === "chance" ? 1 : 0)];
}

/** The best few as bars. Where a long ranking starts with a tie, they would say nothing. */
function RankingCard({ ranking }: { ranking: Table }) {
  const metrics = metricsOf(ranking);
  const best = ranking.rows.slice(0, barsShown).map((row) => row[metrics[0]?.name ?? ""]);
  const long = ranking.rows.length > barsShown;
  if (long && distinct(best).length === 1) return null;
  const title = long ? `The best ${barsShown} of ${ranking.rows.length}` : "Ranking";
  return <MetricCard title={title} metrics={metrics} draw={(metric) => drawRanking(ranking, metric)} />;
}

export function MatrixResults({ matrix }: { matrix: Matrix }) {
  const ranking = hasColumn(matrix, "rank") ? matrix : matrix.ranking;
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
