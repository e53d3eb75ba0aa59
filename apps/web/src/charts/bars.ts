import * as Plot from "@observablehq/plot";

import { colour, type Drawing, fitted, roomFor, tipStyle } from "./style";

export interface Bar {
  label: string;
  value: number;
  words: string;
  colour: string;
}

/** One bar, split among chances that sum to 1. */
export function shares(parts: Bar[]): Drawing {
  const words = (part: Bar) => `${part.label} ${part.words}`;
  return {
    legend: parts.map((part) => ({ label: words(part), colour: part.colour })),
    options: () => ({
      height: 22,
      margin: 0,
      x: { domain: [0, 1], axis: null },
      color: { type: "identity" },
      marks: [
        Plot.barX(parts, {
          x: "value",
          fill: "colour",
          title: words,
          r: 5,
          stroke: colour("surface"),
          strokeWidth: 2,
        }),
      ],
    }),
  };
}

/** A labelled bar for each value, in the order given. The scale reaches `full` at least. */
export function barList(bars: Bar[], full = 0): Drawing {
  const values = bars.map((bar) => bar.value);
  const y = (_: Bar, index: number) => index;
  const options = (width: number): Plot.PlotOptions => {
    const room = roomFor(
      bars.map((bar) => bar.label),
      Infinity,
    );
    const right = roomFor(
      bars.map((bar) => bar.words),
      0.4 * width,
    );
    // Labels that are cut short may all read alike, so long ones go above their bars.
    const above = room + right > 0.62 * width;
    return {
      height: above ? 44 * bars.length - 8 : 30 * bars.length,
      marginTop: above ? 18 : 0,
      marginBottom: 0,
      marginLeft: above ? 0 : room,
      marginRight: right,
      x: { domain: [Math.min(0, ...values), Math.max(full, Number.MIN_VALUE, ...values)], axis: null },
      y: { type: "band", ...(above ? { paddingInner: 0.65, paddingOuter: 0 } : { padding: 0.3 }) },
      color: { type: "identity" },
      marks: [
        Plot.axisY({
          tickFormat: (index: number) => bars[index]?.label,
          ...fitted(above ? width : room),
          ...(above && { textAnchor: "start", tickPadding: 0, dy: -17 }),
        }),
        Plot.barX(bars, { x: "value", y, fill: "colour", r: 3 }),
        above ? null : Plot.ruleX([0], { strokeOpacity: 0.4 }),
        Plot.text(bars, {
          x: (bar: Bar) => Math.max(0, bar.value),
          y,
          text: "words",
          textAnchor: "start",
          dx: 6,
          fill: colour("text"),
        }),
        Plot.tip(
          bars,
          Plot.pointerY({ x: "value", y, title: (bar: Bar) => `${bar.label}: ${bar.words}`, ...tipStyle }),
        ),
      ],
    };
  };
  return { options };
}
