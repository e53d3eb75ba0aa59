import * as Plot from "@observablehq/plot";

import { amountText, colour, type Drawing, fitted, roomFor, tipStyle } from "./style";

export interface Price {
  label: string;
  cost: number;
  fair: number;
  tip: string;
}

/** A line for each unit, from its cost to its fair cost. */
export function prices(units: Price[]): Drawing {
  const y = (_: Price, index: number) => index;
  const tint = ({ cost, fair }: Price) => colour(fair >= cost ? "attacker" : "defender");
  const options = (width: number): Plot.PlotOptions => {
    const room = roomFor(
      units.map(({ label }) => label),
      0.4 * width,
    );
    return {
      height: 28 * units.length + 30,
      marginTop: 0,
      marginLeft: room,
      marginRight: 16,
      marginBottom: 30,
      x: {
        zero: true,
        nice: true,
        grid: true,
        ticks: width / 90,
        tickFormat: amountText,
        tickSize: 0,
        label: null,
      },
      y: { type: "point", padding: 0.5 },
      color: { type: "identity" },
      marks: [
        Plot.axisY({ tickFormat: (index: number) => units[index]?.label, ...fitted(room) }),
        Plot.ruleY(units, { y, x1: "cost", x2: "fair", stroke: tint, strokeWidth: 3 }),
        Plot.dot(units, { y, x: "cost", r: 4.5, fill: colour("faint") }),
        Plot.dot(units, { y, x: "fair", r: 5.5, fill: tint }),
        Plot.tip(units, Plot.pointerY({ y, x: "fair", title: "tip", ...tipStyle })),
      ],
    };
  };
  return {
    options,
    legend: [
      { label: "Cost", colour: colour("faint") },
      { label: "Fair cost, where it is underpriced", colour: colour("attacker") },
      { label: "Fair cost, where it is overpriced", colour: colour("defender") },
    ],
  };
}
