import * as Plot from "@observablehq/plot";

import { distinct } from "../results/tables";
import type { Quantity } from "../results/types";
import { amountText, colour, type Drawing, maxSeries, seriesColour, tickFormat, tipStyle } from "./style";

export interface LinePoint {
  x: number | string;
  /** Undefined breaks the line. */
  y: number | undefined;
  series: string;
  tip: string;
}

export function lines(points: LinePoint[], xLabel: string, quantity: Quantity): Drawing {
  const series = distinct(points.map((point) => point.series));
  const named = points.some((point) => typeof point.x === "string");
  const data = named ? points.map((point) => ({ ...point, x: String(point.x) })) : points;
  const xs = distinct(data.map((point) => point.x));
  const tint = (point: LinePoint) => seriesColour(series.indexOf(point.series));
  // Lines that stay far above 0 would lie on one another if the axis began there.
  const ys = points.flatMap((point) => point.y ?? []).sort((a, b) => a - b);
  const [least = 0, most = 0] = [ys[0], ys.at(-1)];
  const zero = least < 0.6 * most || most - least < 0.01 * most;

  const options = (width: number): Plot.PlotOptions => ({
    height: Math.min(340, Math.max(240, width / 2)),
    marginTop: 12,
    marginLeft: 48,
    marginBottom: 42,
    x: {
      label: xLabel,
      labelAnchor: "center",
      labelArrow: "none",
      tickSize: 4,
      ...(named ? { type: "point", domain: xs } : { ticks: width / 80, tickFormat: amountText }),
    },
    y: {
      zero,
      nice: true,
      ticks: 5,
      grid: true,
      tickSize: 0,
      tickFormat: tickFormat(quantity),
      label: null,
    },
    color: { type: "identity" },
    marks: [
      zero ? Plot.ruleY([0], { strokeOpacity: 0.4 }) : null,
      ...series.map((name, index) =>
        Plot.line(
          data.filter((point) => point.series === name),
          {
            x: "x",
            y: "y",
            sort: named ? undefined : "x",
            stroke: seriesColour(index),
            strokeWidth: 2.25,
            strokeDasharray: index < maxSeries ? undefined : "5 5",
          },
        ),
      ),
      xs.length <= width / 16
        ? Plot.dot(data, { x: "x", y: "y", fill: tint, stroke: colour("surface"), r: 3.5 })
        : null,
      Plot.tip(data, Plot.pointer({ x: "x", y: "y", title: "tip", maxRadius: 80, ...tipStyle })),
    ],
  });
  const legend = series.map((label, index) => ({ label, colour: seriesColour(index) }));
  return { options, legend: series.length > 1 ? legend : [] };
}
