import type { ComponentChildren } from "preact";

import { DistributionCharts, isCertain, OutcomeChart } from "./fight-charts";
import { TextTableView } from "./text-table";
import type { FightResult, Plan } from "./types";

/** The sentence, with its figures picked out. */
function Headline({ text }: { text: string }) {
  const parts = text.split(/((?<![\p{L}\p{N}])[<>]?\d+(?:\.\d+)?%?(?![\p{L}\p{N}]))/u);
  const firstChance = parts.findIndex((part, at) => at % 2 === 1 && part.endsWith("%"));
  const lead = firstChance > 0 ? firstChance : 1;
  return (
    <h2 class="headline" aria-live="polite">
      {parts.map((part, at) =>
        at % 2 === 1 ? <strong class={at === lead ? "lead" : undefined}>{part}</strong> : part,
      )}
    </h2>
  );
}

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

export function FightResults({
  result,
  planAction,
}: {
  result: FightResult;
  planAction?: ComponentChildren;
}) {
  const { report } = result;
  const certain = isCertain(result);
  // A plan's first table is its order, which is drawn in its own way here.
  const [outcomes, ...details] = report.tables.slice(result.plan ? 1 : 0);
  return (
    <>
      <section class="card answer" aria-label="Answer">
        <p class="eyebrow">
          {report.title} · {result.ruleset}
          <span class="badge">{result.method === "exact" ? "Exact" : "Simulated"}</span>
        </p>
        <Headline text={report.headline} />
        {report.verdict && <p class="verdict">{report.verdict}</p>}
        {result.warnings.map((warning) => (
          <p class="warning">{warning}</p>
        ))}
        {result.plan && <PlanOrder plan={result.plan} action={planAction} />}
        {!certain && <OutcomeChart result={result} />}
        {outcomes && <TextTableView table={outcomes} />}
      </section>
      {!certain && <DistributionCharts result={result} />}
      {details.length > 0 && (
        <section class="card" aria-label="Figures">
          {details.map((table) => (
            <TextTableView table={table} />
          ))}
        </section>
      )}
      {report.explain && report.explain.length > 0 && (
        <details class="card" open>
          <summary>How one attack is worked out</summary>
          <div class="pair workings">
            {report.explain.map((table) => (
              <TextTableView table={table} />
            ))}
          </div>
        </details>
      )}
      {report.log && (
        <details class="card" open>
          <summary>A sample fight</summary>
          <TextTableView table={report.log} />
        </details>
      )}
      <footer class="assumptions muted small">
        <p>{report.method}</p>
        {report.assumptions.length > 0 && (
          <ul aria-label="Assumptions">
            {report.assumptions.map((assumption) => (
              <li>{assumption}</li>
            ))}
          </ul>
        )}
      </footer>
    </>
  );
}
