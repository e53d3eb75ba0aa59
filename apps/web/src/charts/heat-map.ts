import * as Plot from "@observablehq/plot";

import { distinct } from "../results/tables";
import type { Column } from "../results/types";
import { amountText, chanceText, colour, type Drawing, fitted, roomFor, tipStyle } from "./style";

export interface HeatCell {
  x: string;
  y: string;
  value: number | undefined;
  tip: string;
}

interface Shade {
  colour: string;
  opacity: number;
}

/** A chance of winning leans to the colour of the side that it favours. Anything else deepens as it grows. */
function shading(metric: Column, values: number[]): { stops: number[]; shade: (value: number) => Shade } {
  const depth = (share: number) => 0.1 + 0.9 * share;
  if (metric.name === "attacker_win" || metric.name === "defender_win") {
    const favoured = (value: number) =>
      value >= 0.5 === (metric.name === "attacker_win") ? "attacker" : "defender";
    return {
      stops: [0, 0.25, 0.5, 0.75, 1],
      shade: (value) => ({ colour: colour(favoured(value)), opacity: depth(Math.abs(2 * value - 1)) }),
    };
  }
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const span = values.reduce((a, b) => Math.max(a, b), -Infinity) - least;
  return {
    stops: values.length > 0 ? distinct([0, 0.25, 0.5, 0.75, 1].map((share) => least + share * span)) : [],
    shade: (value) => ({ colour: colour("purple"), opacity: depth(span > 0 ? (value - least) / span : 0.4) }),
  };
}

/** A chance short enough for a cell. It is 0% or 100% only when exactly that. */
export function briefChance(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance < 1 && chance > 0.99) return ">99%";
  return `${Math.round(100 * chance)}%`;
}

/** As many of the labels as fit, evenly spread. */
function thinned(labels: string[], most: number): string[] {
  const every = Math.ceil(labels.length / most);
  return labels.filter((_, at) => at % every === 0);
}

function fitTwoLines(labels: string[], room: number): boolean {
  const words = labels.flatMap((label) => label.split(" "));
  return roomFor(words, Infinity) <= room && roomFor(labels, Infinity) <= 1.9 * room;
}

const wrapped = (room: number) => ({ ...fitted(room), textOverflow: null });

export function heatMap(cells: HeatCell[], xLabel: string, yLabel: string, metric: Column): Drawing {
  const xs = distinct(cells.map((cell) => cell.x));
  const ys = distinct(cells.map((cell) => cell.y));
  const { stops, shade } = shading(
    metric,
    cells.flatMap((cell) => cell.value ?? []),
  );
  const brief = (value: number) =>
    metric.quantity === "chance" ? briefChance(value) : String(Number(value.toPrecision(3)));
  const data = cells.map((cell) =>
    cell.value === undefined
      ? { ...cell, colour: colour("line"), opacity: 0.3, words: "–" }
      : { ...cell, ...shade(cell.value), words: brief(cell.value) },
  );
  const everyRowNamed = ys.length <= 250 && ys.some((label) => Number.isNaN(parseFloat(label)));
  type Shaded = (typeof data)[number];

  const options = (width: number): Plot.PlotOptions => {
    const left = roomFor(ys, 0.28 * width);
    const across = (width - left - 20) / xs.length;
    const down = Math.min(34, Math.max(720 / ys.length, everyRowNamed ? 13 : 0));
    const crowded = roomFor(xs, Infinity) > Math.max(across + 10, 50);
    const upright = crowded && !fitTwoLines(xs, across);
    const top = upright ? roomFor(xs, 160) : crowded ? 36 : 22;
    const gap = Math.min(across, down) > 8 ? 0.5 : 0;
    return {
      height: top + 20 + down * ys.length,
      marginTop: top + 20,
      marginLeft: left + 20,
      marginRight: 0,
      marginBottom: 0,
      x: { type: "band", domain: xs, padding: 0, round: false },
      y: { type: "band", domain: ys, padding: 0, round: false },
      color: { type: "identity" },
      opacity: { type: "identity" },
      marks: [
        Plot.axisX(thinned(xs, (across * xs.length) / (upright ? 10 : roomFor(xs, 50) - 4)), {
          ...(crowded && !upright ? wrapped(across) : fitted(upright ? top : 200)),
          anchor: "top",
          fontSize: across < 13 && upright ? 10 : 12,
          tickRotate: upright ? -90 : 0,
          label: xLabel,
          labelAnchor: "center",
        }),
        Plot.axisY(thinned(ys, (down * ys.length) / 12.5), {
          ...(down >= 30 && fitTwoLines(ys, left) ? wrapped(left) : fitted(left)),
          label: yLabel,
          labelAnchor: "center",
        }),
        Plot.cell(data, { x: "x", y: "y", fill: "colour", fillOpacity: "opacity", inset: gap, r: 4 * gap }),
        across >= 34 && down >= 16
          ? Plot.text(data, {
              x: "x",
              y: "y",
              text: "words",
              fontSize: 11,
              fill: (cell: Shaded) => colour(cell.opacity > 0.7 ? "surface" : "text"),
            })
          : null,
        Plot.tip(data, Plot.pointer({ x: "x", y: "y", title: "tip", ...tipStyle })),
      ],
    };
  };
  return {
    options,
    legend: stops.map((stop) => ({
      label: (metric.quantity === "chance" ? chanceText : amountText)(stop),
      ...shade(stop),
    })),
  };
}
