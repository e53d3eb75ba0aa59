import type { Game } from "../api/types";
import type { Side } from "../results/types";
import { countIn, search } from "../state/search";
import type { Texts } from "../state/state";
import { Button } from "../ui/button";
import { type Choice, UnitPicker } from "./unit-picker";
import { joining, newUnit, unitChoices, withCopy, withEntry } from "./units";

export interface EntriesProps {
  game: Game;
  side: Side;
  entries: Texts[];
  onChange: (entries: Texts[]) => void;
}

/** Adds to a side from the roster or by a new name, or else by copying its last unit. */
export function AddUnit({ game, side, entries, onChange }: EntriesProps) {
  const add = (next: Texts[]) => {
    onChange(next);
    // A duel's form gives way to a battle's, whose own box should take the next name.
    if (entries.length <= 1) requestAnimationFrame(keepFocus);
  };
  const keepFocus = () => {
    if (document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>(`.${side} .add-unit :is(input, button)`)?.focus();
  };
  /** "6 infantry, 2 tanks and a fighter", if each is a unit's name. */
  const several = (typed: string): Choice | undefined => {
    const parts = typed.split(/[,;]| and /).filter((part) => part.trim());
    const found = parts.map(countIn).flatMap(({ count, name }) => {
      const [unit] = search(game.roster.units, name).close;
      return unit ? { unit, count } : [];
    });
    if (!/[,;]| and /.test(typed) || parts.length === 0 || found.length < parts.length) return undefined;
    return {
      name: found.map(({ unit, count }) => [count, unit.name].filter(Boolean).join(" ")).join(", "),
      detail: "",
      pick: () =>
        add(
          found.reduce(
            (all, { unit, count }) => withEntry(game, all, joining(game, side, all, unit), count),
            entries,
          ),
        ),
    };
  };
  const own = (name: string): Choice => ({
    name: name ? `New unit: ${name}` : "A new unit",
    detail: "With stats of your own",
    pick: (count) => add(withEntry(game, entries, newUnit(game, side, name || "New unit"), count)),
  });
  return (
    <div class="add-unit">
      {game.roster.units.length > 0 ? (
        <UnitPicker
          label="Add a unit"
          counts
          choices={() =>
            unitChoices(game, (unit, count) =>
              add(withEntry(game, entries, joining(game, side, entries, unit), count)),
            )
          }
          otherwise={(name, typed) => several(typed) ?? own(name)}
        />
      ) : (
        <Button
          label="Add a unit"
          icon="add"
          onClick={() => add(entries.length > 0 ? withCopy(game, side, entries) : [newUnit(game, side, "")])}
        />
      )}
    </div>
  );
}
