import type { ComponentChildren } from "preact";

import { numberIn } from "../state/numbers";
import { Unchanged } from "../ui/unchanged";
import { Entries } from "./entries";
import { DistributionCharts, isCertain, OutcomeChart, OwnCharts } from "./fight-charts";
import { Headline } from "./headline";
import { Replay } from "./replay";
import { Figure, TextTableView } from "./text-table";
import type { FightResult, Plan, TextTable } from "./types";
import { inPlainWords, together } from "./words";

function PlanOrder({ plan, action }: { plan: Plan; action: ComponentChildren }) {
  return (
    <section class="plan" aria-label="Plan">
      <header class="row">
        <h3>Best plan</h3>
        {action}
      </header>
      {plan.order.length === 0 && <p>Do not attack.</p>}
      <ol class="order">
        {plan.order.map((part) => (
          <li>{part.label}</li>
        ))}
      </ol>
      {plan.stay_home.length > 0 && (
        <p>May stay home: {plan.stay_home.map((part) => part.label).join(", ")}.</p>
      )}
      <p class="muted small">
        {plan.goal} {plan.search}
      </p>
    </section>
  );
}

/** The number that the answer opens with, in a game that counts something of its own. */
const ownFigure = ({ report }: FightResult) =>
  report.charted.length > 0 ? numberIn(/^[\d.]+(?= )/.exec(report.headline)?.[0] ?? "") : undefined;

const warn = (warning: string) => <p class="warning">{inPlainWords(warning)}</p>;

interface Props {
  result: FightResult;
  planAction?: ComponentChildren;
  logAction?: ComponentChildren;
  foldWorkings?: boolean;
}

export function FightResults({ result, planAction, logAction, foldWorkings }: Props) {
  const { report } = result;
  const certain = isCertain(result);
  const figures = (report.key_figures ?? []).filter(({ value }) => !report.headline.includes(value));
  const later = result.warnings.filter((warning) => !result.first_warnings.includes(warning));
  // Nothing is amiss with a fight that is sampled, so the reason goes with the method.
  const whySampled = later.find((warning) => warning.startsWith("simulated, because"));
  const { units } = result;
  const ofUnits =
    units && report.tables.find(({ headings }) => headings.some(({ text }) => text === "Survives"));
  // What is drawn above is not repeated as a table.
  const isDrawn = (table: TextTable) =>
    table === ofUnits ||
    table.rows.every(([label]) =>
      report.key_figures?.some((figure) => `: ${figure.label}`.endsWith(`: ${label ?? ""}`)),
    );
  // A plan's first table is its order, which is drawn in its own way too.
  const [outcomes, ...details] = report.tables.slice(result.plan ? 1 : 0).filter((table) => !isDrawn(table));
  return (
    <>
      <section class="card answer" aria-label="Answer">
        <p class="eyebrow">
          {report.title} · {result.game}
          <span class="badge">{result.method === "exact" ? "Exact" : "Simulated"}</span>
        </p>
        <Headline text={report.headline} figure={ownFigure(result)} />
        {together(result.first_warnings).map(warn)}
        {report.verdict && <p class="verdict">{report.verdict}</p>}
        {figures.length > 0 && (
          <dl class="figures">
            {figures.map(({ label, value }) => (
              <div>
                <dt>{label}</dt>
                <dd>
                  <Figure text={value} />
                </dd>
              </div>
            ))}
          </dl>
        )}
        {together(later.filter((warning) => warning !== whySampled)).map(warn)}
        {result.plan && <PlanOrder plan={result.plan} action={planAction} />}
        <Unchanged by={result}>{!certain && <OutcomeChart result={result} />}</Unchanged>
        {outcomes && <TextTableView table={outcomes} />}
      </section>
      <Unchanged by={result}>
        <OwnCharts result={result} />
      </Unchanged>
      {ofUnits && <Entries units={units} table={ofUnits} />}
      <Unchanged by={result}>{!certain && <DistributionCharts result={result} />}</Unchanged>
      {report.log && (
        <section class="card sample" aria-label="A sample fight">
          <h3>A sample fight</h3>
          {result.log && (
            <Replay log={result.log} names={report.names} durationUnit={result.duration_unit}>
              {!certain && logAction}
            </Replay>
          )}
          <details>
            <summary>Blow by blow</summary>
            <TextTableView table={report.log} />
          </details>
        </section>
      )}
      {details.length > 0 && (
        <section class="card" aria-label="Figures">
          {details.map((table) => (
            <TextTableView table={table} />
          ))}
        </section>
      )}
      {report.explain && report.explain.length > 0 && (
        <details class="card" open={!foldWorkings}>
          <summary>How one attack is worked out</summary>
          <div class="pair workings">
            {report.explain.map((table) => (
              <TextTableView table={table} />
            ))}
          </div>
        </details>
      )}
      <footer class="assumptions muted small">
        <p>
          {report.method}
          {whySampled && ` It is ${inPlainWords(whySampled).replace(/\.?$/, ".")}`}
        </p>
        {report.assumptions.length > 0 && (
          <ul aria-label="Assumptions">
            {report.assumptions.map((assumption) => (
              <li>{inPlainWords(assumption)}</li>
            ))}
          </ul>
        )}
      </footer>
    </>
  );
}
