import { shares } from "../charts/bars";
import { barsOfAtLeast, haveOwnBars } from "../charts/binning";
import { Chart } from "../charts/chart";
import { atLeast, histogram } from "../charts/histogram";
import { amountText, chanceText, colour } from "../charts/style";
import { type Bin, type FightResult, type Side, sides } from "./types";

const varies = (bins: Bin[]) => bins.length > 1 || bins.some((bin) => bin.low < bin.high);
const isZero = (bin: Bin) => bin.low === 0 && bin.high === 0;

/** Whether the fight always goes the same way, so that its charts would have nothing to show. */
export function isCertain({ distributions, metrics, report }: FightResult): boolean {
  const ends = [
    ...report.charted.map(({ name }) => name),
    "duration",
    ...sides.map((side) => `${side}_health_left`),
  ];
  return metrics.duration !== null && !ends.some((name) => varies(distributions[name]?.bins ?? []));
}

export function OutcomeChart({ result }: { result: FightResult }) {
  const { names, outcomes: words } = result.report;
  const outcomes = [
    ["attacker_win", `${names.attacker} wins`, "attacker"],
    ["draw", "Draw", "purple"],
    ["unfinished", "Unfinished", "faint"],
    ["defender_win", `${names.defender} wins`, "defender"],
  ] as const;
  const parts = outcomes
    .map(([metric, label, tint]) => ({
      label: words?.[metric] ?? label,
      value: result.metrics[metric] ?? 0,
      words: result.words[metric] ?? "",
      colour: colour(tint),
    }))
    .filter((part) => part.value > 0);
  return <Chart title="Outcome" drawing={shares(parts)} />;
}

const fewValues = 12;

/** The distributions that the game asks for: the chance of each value, and of at least each. */
export function OwnCharts({ result: { report, distributions, metrics } }: { result: FightResult }) {
  const charts = report.charted.flatMap(({ name, label }) => {
    const bins = distributions[name]?.bins ?? [];
    if (!varies(bins)) return [];
    const mean = metrics[name];
    // The least value is certain to be reached.
    const rest = barsOfAtLeast(bins).slice(1);
    const told = rest.filter((_, at) => at % Math.ceil(rest.length / fewValues) === 0);
    return (
      <section key={name} class="card charts" aria-label={label}>
        <Chart
          title={label}
          note={typeof mean === "number" ? `mean ${amountText(mean)}` : undefined}
          drawing={histogram(bins, "", "purple")}
        />
        <Chart title={`${label}: at least`} drawing={atLeast(bins, "teal")} />
        <dl class="wide at-least">
          {told.map(({ low, chance }) => (
            <div>
              <dt>At least {amountText(low)}</dt>
              <dd>{chanceText(chance)}</dd>
            </div>
          ))}
        </dl>
      </section>
    );
  });
  return <>{charts}</>;
}

/** Every distribution that has a shape to show. */
export function DistributionCharts({ result }: { result: FightResult }) {
  const { distributions, metrics, duration_unit: unit, report } = result;
  const binsOf = (name: string) => distributions[name]?.bins ?? [];
  const mean = (name: string, counted: string) =>
    typeof metrics[name] === "number" ? `mean ${amountText(metrics[name])} ${counted}` : "";

  const usually = (name: string, counted: string) => {
    const { 10: low = null, 90: high = null } = distributions[name]?.percentiles ?? {};
    return (
      low !== null &&
      high !== null &&
      low < high &&
      `80% from ${amountText(low)} to ${amountText(high)} ${counted}`
    );
  };

  // Misses and defeats pile up at zero. Where that would flatten the rest, or share a bar with them, only
  // the note gives its chance.
  const sideChart = (side: Side, metric: string, title: string, counted: string, atZero: string) => {
    const bins = binsOf(`${side}_${metric}`);
    if (!varies(bins)) return [];
    const zero = bins.find(isZero);
    const dwarfs =
      zero && !bins.some((bin) => bin !== zero && bin.low === bin.high && 3 * bin.chance >= zero.chance);
    const notes = [
      mean(`${side}_${metric}`, counted),
      metric === "losses" && usually(`${side}_${metric}`, counted),
      zero && `${atZero} in ${chanceText(zero.chance)}`,
    ];
    return (
      <Chart
        key={side + metric}
        title={`${report.names[side]}: ${title}`}
        note={notes.filter(Boolean).join(" · ")}
        drawing={histogram(
          dwarfs || !haveOwnBars(bins) ? bins.filter((bin) => bin !== zero) : bins,
          counted,
          side,
        )}
      />
    );
  };
  const perSide = [
    // The losses of a side of one are only its chance to fall.
    ...sides
      .filter((side) => binsOf(`${side}_losses`).some(({ high }) => high > 1))
      .flatMap((side) => sideChart(side, "losses", "losses", "lost", "none")),
    ...sides.flatMap((side) =>
      sideChart(side, "damage_per_attack", "damage per attack", "damage", "no damage"),
    ),
    ...sides.flatMap((side) => sideChart(side, "health_left", "health left", "health", "falls")),
  ];
  const lengthVaries = varies(binsOf("duration"));
  if (!lengthVaries && perSide.length === 0) return null;

  return (
    <section class="card charts" aria-label="Distributions">
      {lengthVaries && (
        <div class="wide">
          <Chart
            title={`Duration in ${unit}`}
            note={[mean("duration", unit), usually("duration", unit)].filter(Boolean).join(" · ")}
            drawing={histogram(binsOf("duration"), unit, "purple", 170)}
          />
        </div>
      )}
      {perSide}
    </section>
  );
}
