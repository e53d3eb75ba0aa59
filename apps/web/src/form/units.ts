import type { Field, Game } from "../api/types";
import { titleOf } from "../results/format";
import { sides } from "../results/types";
import type { Texts } from "../state/state";
import type { Choice } from "./unit-picker";

const fewStats = 7;

/** The stats to show at once, and those that wait behind "More". */
export function splitStats(game: Game, compact: boolean): [main: Field[], more: Field[]] {
  const inExample = ({ name }: Field) =>
    sides.some((side) => game.example[side].some((entry) => name in entry));
  const isMain = (field: Field) =>
    compact
      ? field.name === game.bare_number ||
        inExample(field) ||
        (game.roster.units.length === 0 && field.required)
      : game.stats.length <= fewStats || field.required || field.role !== "none" || inExample(field);
  return [game.stats.filter(isMain), game.stats.filter((field) => !isMain(field))];
}

/** The roster's units, each with its key stats. */
export function unitChoices(game: Game, pick: (entry: Texts) => void): Choice[] {
  const keyStats = game.stats.filter((field) => field.role !== "none");
  return game.roster.units.map(({ id, name, stats }) => ({
    name,
    detail: keyStats
      .filter((field) => field.name in stats)
      .map((field) => `${titleOf(field.name)} ${stats[field.name] ?? ""}`)
      .join(" · "),
    pick: () => pick({ unit: id }),
  }));
}
