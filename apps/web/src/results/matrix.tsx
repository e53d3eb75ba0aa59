import { barList } from "../charts/bars";
import { Chart } from "../charts/chart";
import { heatMap } from "../charts/heat-map";
import { prices } from "../charts/prices";
import { colour } from "../charts/style";
import { Verdict } from "./headline";
import { MetricCard } from "./metric-card";
import { distinct, hasColumn, labelOf, type Line, linesOf, metricsOf } from "./tables";
import { TextTableView } from "./text-table";
import { type Column, type Matrix, sides, type Table } from "./types";

const barsShown = 20;

function drawMatchups(matchups: Table, ranking: Table | undefined, metric: Column) {
  const ranks = new Map(ranking?.words.map(({ unit }, rank) => [unit, rank]));
  const rankOf = (name: string) => ranks.get(name) ?? ranks.size;
  const cells = linesOf(matchups).map(({ number, words }) => {
    const [y, x] = [words("attacker"), words("defender")];
    return {
      x,
      y,
      value: number(metric.name),
      tip: `${y} attacks ${x}\n${labelOf(metric)}: ${words(metric.name)}`,
    };
  });
  // With the best first on both axes, a unit that breaks the pattern stands out.
  cells.sort((a, b) => rankOf(a.y) - rankOf(b.y) || rankOf(a.x) - rankOf(b.x));
  return [heatMap(cells, "Defender", "Attacker", metric)];
}

function drawRanking(lines: Line[], metric: Column) {
  const bars = lines.map(({ number, words }) => ({
    label: words("unit"),
    value: number(metric.name) ?? 0,
    words: words(metric.name),
    colour: colour("attacker"),
  }));
  return [barList(bars, metric.quantity === "chance" ? 1 : 0)];
}

/** The best few as bars. Where a long ranking starts with sure wins, the closest fights say more. */
function RankingCard({ ranking }: { ranking: Table }) {
  const rows = linesOf(ranking);
  const metrics = metricsOf(ranking);
  const valueOf = (row: Line) => row.number(metrics[0]?.name ?? "") ?? 0;
  const card = (title: string, shown: Line[]) =>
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

function PricesCard({ ranking }: { ranking: Table }) {
  const units = linesOf(ranking).flatMap(({ number, words }) => {
    const [label, cost, fair] = [words("unit"), number("cost"), number("fair_cost")];
    const tip = `${label}\nCosts ${words("cost")}, and is worth ${words("fair_cost")}`;
    return cost === undefined || fair === undefined ? [] : { label, cost, fair, tip };
  });
  return units.length === 0 ? null : (
    <section class="card">
      <Chart title="Cost against fair cost" drawing={prices(units)} />
    </section>
  );
}

/** The table, and a line on each of its columns. */
function RankingTable({ table }: { table: Table }) {
  const explained = table.shown.headings.flatMap(({ text }) => {
    const help = table.columns.findLast(({ label }) => text === label || text.startsWith(`${label}, `))?.help;
    return help ? { text, help } : [];
  });
  return (
    <section class="card">
      <TextTableView table={{ ...table.shown, title: table.title }} />
      {explained.length > 0 && (
        <dl class="glossary muted small">
          {explained.map(({ text, help }) => (
            <div>
              <dt>{text}</dt> <dd>{help}</dd>
            </div>
          ))}
        </dl>
      )}
    </section>
  );
}

export function MatrixResults({ matrix }: { matrix: Matrix }) {
  const ranking = hasColumn(matrix, "rank") ? matrix : matrix.ranking;
  const isGrid = sides.every((side) => distinct(matrix.words.map((row) => row[side])).length > 1);
  const chart =
    isGrid || !ranking ? (
      <MetricCard
        title={matrix.title}
        metrics={metricsOf(matrix)}
        draw={(metric) => drawMatchups(matrix, ranking, metric)}
      />
    ) : (
      <RankingCard ranking={ranking} />
    );
  return ranking && hasColumn(ranking, "fair_cost") ? (
    <>
      <Verdict text={ranking.headline} />
      <PricesCard ranking={ranking} />
      <RankingTable table={ranking} />
      {isGrid && chart}
    </>
  ) : (
    <>
      {chart}
      <RankingTable table={ranking ?? matrix} />
    </>
  );
}
