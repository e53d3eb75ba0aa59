import type { Game } from "../api/types";
import { titleOf } from "../results/words";
import { numberIn, stepFor, textFor } from "./numbers";
import type { Draft, Item } from "./state";
import { keySettings } from "./suggestions";

/** A lesser and a greater item for each of the attacker's key stats, to edit. */
export function sampleItems(game: Game, draft: Draft): Item[] {
  const slots = ["weapon", "armour", "ring"];
  return keySettings(game, draft, "attacker")
    .filter(({ field }) => field.name !== "count")
    .flatMap(({ field, value }, at) =>
      ["Plain", "Fine"].map((quality, grade): Item => {
        const slot = slots[at] ?? "";
        const gain = (grade + 1) * stepFor(field, numberIn(value) ?? 0, 0.07);
        return {
          name: `${quality} ${slot}`,
          slot: titleOf(slot),
          cost: String(10 + 20 * grade),
          effects: [{ stat: field.name, how: "add", value: textFor(field, gain) }],
        };
      }),
    );
}
