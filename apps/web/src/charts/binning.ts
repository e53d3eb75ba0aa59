import type { Bin } from "../results/types";

const maxBars = 32;
/** A tail with less than this share of the chance would be too low to see. */
const faintTail = 5e-4;

function total(bins: Bin[]): number {
  return bins.reduce((sum, bin) => sum + bin.chance, 0);
}

function withoutFaintTails(bins: Bin[]): Bin[] {
  const faint = faintTail * total(bins);
  const firstSeen = (ordered: Bin[]) => {
    let sum = 0;
    return ordered.findIndex((bin) => (sum += bin.chance) > faint);
  };
  return bins.slice(firstSeen(bins), bins.length - firstSeen([...bins].reverse()));
}

/** The least of 1, 2, 5, 10, 20 … (or tenths of them) that is at least `size`. */
export function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((digit) => digit * power >= size) ?? 10);
}

/** Shares each bin's chance among even bars. Those of whole numbers run from `low` to `high` inclusive. */
function evenBars(bins: Bin[]): Bin[] {
  const least = Math.min(...bins.map((bin) => bin.low));
  const most = Math.max(...bins.map((bin) => bin.high));
  const whole = bins.every((bin) => bin.low === bin.high && Number.isInteger(bin.low));
  const width = whole ? roundUp((most - least) / maxBars) : (most - least) / maxBars;
  const start = whole ? width * Math.floor(least / width) : least;
  const count = whole ? Math.floor((most - start) / width) + 1 : maxBars;
  const place = (value: number) => Math.min(Math.floor((value - start) / width), count - 1);

  const bars = Array.from({ length: count }, (_, at) => ({
    low: start + at * width,
    high: start + (at + 1) * width,
    chance: 0,
  }));
  for (const { low, high, chance } of bins) {
    for (const bar of bars.slice(place(low), place(high) + 1)) {
      const overlap = Math.min(high, bar.high) - Math.max(low, bar.low);
      bar.chance += low === high ? chance : (chance * overlap) / (high - low);
    }
  }
  return bars.filter((bar) => bar.chance > 1e-12).map((bar) => ({ ...bar, high: bar.high - Number(whole) }));
}

export function haveOwnBars(bins: Bin[]): boolean {
  return bins.length <= 3 * maxBars && bins.every((bin) => bin.low === bin.high);
}

/** Few enough bars to draw, whose heights can be compared: either all points or all of one width. */
export function barsOf(bins: Bin[]): Bin[] {
  const seen = withoutFaintTails([...bins].sort((a, b) => a.low - b.low));
  return haveOwnBars(seen) ? seen : evenBars(seen);
}

/** The same bars, each with the chance of its lowest value or more. */
export function barsOfAtLeast(bins: Bin[]): Bin[] {
  const shareFrom = (least: number, { low, high }: Bin) =>
    low >= least ? 1 : high > least ? (high - least) / (high - low) : 0;
  const from = (least: number) => bins.reduce((sum, bin) => sum + bin.chance * shareFrom(least, bin), 0);
  return barsOf(bins).map((bar) => ({ ...bar, chance: Math.min(1, from(bar.low)) }));
}
