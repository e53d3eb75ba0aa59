import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";

import { Chart } from "../charts/chart";
import type { Drawing } from "../charts/style";
import { labelOf } from "./tables";
import type { Column } from "./types";

/** Which metric to draw, if the page keeps that. "outside" says that one of its controls already chooses it. */
export const ChartChoice = createContext<
  "outside" | [string | undefined, (name: string) => void] | undefined
>(undefined);

interface Props {
  title: string;
  metrics: Column[];
  draw: (metric: Column) => Drawing[];
}

/** Charts of one metric at a time, with a choice when there are several. */
export function MetricCard({ title, metrics, draw }: Props) {
  const own = useState<string>();
  const kept = useContext(ChartChoice);
  const [chosen, setChosen] = Array.isArray(kept) ? kept : own;
  const choosing = kept !== "outside" && metrics.length > 1;
  const metric = metrics.find(({ name }) => name === chosen) ?? metrics[0];
  return (
    <section class="card">
      <header class="row">
        <h2>{title}</h2>
        {choosing && (
          <select
            aria-label="Metric to draw"
            value={metric?.name}
            onChange={(event) => setChosen(event.currentTarget.value)}
          >
            {metrics.map((column) => (
              <option value={column.name}>{labelOf(column)}</option>
            ))}
          </select>
        )}
      </header>
      {metric &&
        draw(metric).map((drawing) => <Chart title={labelOf(metric)} note={metric.help} drawing={drawing} />)}
    </section>
  );
}
