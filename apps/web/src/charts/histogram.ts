import * as Plot from "@observablehq/plot";

import type { Bin } from "../results/types";
import { barsOf, barsOfAtLeast } from "./binning";
import { amountText, chanceText, colour, type Drawing, tickFormat, tipStyle } from "./style";

const middle = (bar: Bin) => (bar.low + bar.high) / 2;

/** The chance of each value. `unit` follows a value in the tooltips. */
export function histogram(bins: Bin[], unit: string, tint: string, height = 150): Drawing {
  const describe = ({ low, high, chance }: Bin) => {
    const value = low === high ? amountText(low) : `${amountText(low)} to ${amountText(high)}`;
    return `${`${value} ${unit}`.trim()}: ${chanceText(chance)}`;
  };
  return columns(barsOf(bins), describe, tint, height);
}

/** The chance of each value or more. */
export function atLeast(bins: Bin[], tint: string): Drawing {
  const describe = ({ low, chance }: Bin) => `At least ${amountText(low)}: ${chanceText(chance)}`;
  return columns(barsOfAtLeast(bins), describe, tint, 150);
}

function columns(bars: Bin[], describe: (bar: Bin) => string, tint: string, height: number): Drawing {
  const centres = bars.map(middle);
  const gaps = centres.slice(1).map((centre, at) => centre - (centres[at] ?? 0));
  const step = gaps.length > 0 ? Math.min(...gaps) : 1;
  const [least, most] = [Math.min(...centres), Math.max(...centres)];
  const points = bars.every((bar) => bar.low === bar.high);
  const padding = step * Math.max(points ? 0.6 : 2, (8 - (most - least) / step) / 2);

  const options = (width: number): Plot.PlotOptions => {
    const pixel = (most - least + 2 * padding) / width;
    const half = Math.max(0.43 * step, pixel);
    const tickEach = points && bars.length <= 12 && step / pixel > 30;
    return {
      height,
      marginTop: 10,
      marginLeft: 42,
      marginRight: 10,
      marginBottom: 24,
      x: {
        domain: [least - padding, most + padding],
        ticks: tickEach ? centres : width / 80,
        tickFormat: amountText,
        tickSize: 4,
        label: null,
      },
      y: { nice: true, ticks: 3, tickFormat: tickFormat("chance"), tickSize: 0, grid: true, label: null },
      marks: [
        Plot.rectY(bars, {
          x1: (bar: Bin) => middle(bar) - half,
          x2: (bar: Bin) => middle(bar) + half,
          y: "chance",
          fill: colour(tint),
        }),
        Plot.ruleY([0], { strokeOpacity: 0.4 }),
        Plot.tip(bars, Plot.pointerX({ x: middle, y: "chance", title: describe, ...tipStyle })),
      ],
    };
  };
  return { options };
}
