import type * as Plot from "@observablehq/plot";

import type { Quantity } from "../results/types";

export interface Swatch {
  label: string;
  colour: string;
  opacity?: number;
}

/** A chart, apart from where it is shown. */
export interface Drawing {
  options: (width: number) => Plot.PlotOptions;
  legend?: Swatch[];
}

/** The style sheet holds the colours, so that charts follow the theme without being drawn again. */
export const colour = (name: string) => `var(--${name})`;

// After the palette of Okabe and Ito, which is made for colour blindness.
const seriesNames = ["attacker", "defender", "teal", "pink", "gold", "faint", "sky", "text"];
export const maxSeries = seriesNames.length;
export const seriesColour = (index: number) => colour(seriesNames[index % maxSeries] ?? "muted");

export const tipStyle = { fill: colour("surface"), stroke: colour("line"), fontSize: 12, lineWidth: 40 };

const figures = (most: number, style: "decimal" | "percent") =>
  new Intl.NumberFormat("en", { style, useGrouping: false, maximumSignificantDigits: most });
const [amounts, chances] = [figures(4, "decimal"), figures(4, "percent")];

/** For the values that a chart works out itself. All others come from the engine in words. */
export const amountText = (value: number) =>
  Math.abs(value) < 1000 ? amounts.format(value) : String(Math.round(value));
export const chanceText = (chance: number) =>
  chance < 1 && chance > 0.9999 ? ">99.99%" : chances.format(chance);

/** Axis ticks that are the same in any locale. */
export function tickFormat(quantity: Quantity): (value: number) => string {
  const short = (value: number) => String(Number(value.toPrecision(10)));
  return quantity === "chance" ? (value) => `${short(100 * value)}%` : short;
}

/** Room for the longest of these labels, within `most`. */
export function roomFor(labels: string[], most: number): number {
  return Math.min(most, 14 + 7 * labels.reduce((longest, label) => Math.max(longest, label.length), 0));
}

/** Options for an axis whose labels are cut short to fit `room`. */
export function fitted(room: number) {
  return { lineWidth: (room - 8) / 12, textOverflow: "ellipsis-end", tickSize: 0, label: null } as const;
}
