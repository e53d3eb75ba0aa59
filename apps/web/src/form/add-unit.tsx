import type { Game } from "../api/types";
import type { Side } from "../results/types";
import type { Texts } from "../state/state";
import { Button } from "../ui/button";
import { UnitPicker } from "./unit-picker";
import { newUnit, unitChoices, withCopy, withEntry } from "./units";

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
    if (entries.length === 1) requestAnimationFrame(keepFocus);
  };
  const keepFocus = () => {
    if (document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>(`.${side} .add-unit :is(input, button)`)?.focus();
  };
  return (
    <div class="add-unit">
      {game.roster.units.length > 0 ? (
        <UnitPicker
          label="Add a unit"
          counts
          choices={() => unitChoices(game, (unit, count) => add(withEntry(game, entries, unit, count)))}
          otherwise={(name) => ({
            name: name ? `New unit: ${name}` : "A new unit",
            detail: "With stats of your own",
            pick: (count) => add(withEntry(game, entries, newUnit(game, side, name || "New unit"), count)),
          })}
        />
      ) : (
        <Button label="Add a unit" icon="add" onClick={() => add(withCopy(game, side, entries))} />
      )}
    </div>
  );
}
