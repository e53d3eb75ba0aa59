import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";

import { Chart } from "../charts/chart";
import type { Drawing } from "../charts/style";
import { labelOf } from "./tables";
import type { Column } from "./types";

/** True where a control outside the results already chooses the metric. */
export const MetricChosenOutside = createContext(false);

interface Props {
  title: string;
  metrics: Column[];
  draw: (metric: Column) => Drawing[];
}

/** Charts of one metric at a time, with a choice when there are several. */
export function MetricCard({ title, metrics, draw }: Props) {
  const [chosen, setChosen] = useState("");
  const choosing = !useContext(MetricChosenOutside) && metrics.length > 1;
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
      {metric && draw(metric).map((drawing) => <Chart title={labelOf(metric)} drawing={drawing} />)}
    </section>
  );
}
