// What Compare, Sweep and Matrix start from, so that each opens on something worth seeing in any game.

import type { Game } from "../api/types";
import { titleOf } from "../results/words";
import { type Side, sides } from "../results/types";
import { csvOf } from "../ui/files";
import { countField, gearOf, isBattle, spelledOut, unitName, unitPath, valueOf, wearing } from "./draft";
import { isNumeric, numberIn, stepFor, textFor, within } from "./numbers";
import { type Setting, settingsOf } from "./settings";
import type { Change, Draft, Loadout } from "./state";

/** The numbers of a side's first unit that matter most: its attack, defence and health, if it has them. */
export function keySettings(game: Game, draft: Draft, side: Side): Setting[] {
  const numbers = settingsOf(game, draft)
    .filter((setting) => setting.side === side && setting.index === 0)
    .filter(({ field, value }) => isNumeric(field) && numberIn(value) !== undefined);
  const chosen = [
    ...numbers.filter(({ field }) =>
      field === countField(game)
        ? isBattle(game, draft)
        : field.name === game.bare_number && field.role === "none",
    ),
    ...["attack", "defence", "health"].flatMap(
      (role) => numbers.find(({ field }) => field.role === role) ?? [],
    ),
  ];
  return (chosen.length > 0 ? chosen : numbers).slice(0, 3);
}

/** The value about a tenth higher. */
function raised({ field, value }: Setting): string {
  const number = numberIn(value) ?? 0;
  const step = stepFor(field, number, 0.07);
  return textFor(field, within(field, number + step, step));
}

function nameOfRaised({ field, owner }: Setting): string {
  return `More ${field.name === "count" ? owner : titleOf(field.name).toLowerCase()}`;
}

/** The first unit with each of a few items that it lacks or, with none, with each key stat raised. */
export function suggestedLoadouts(game: Game, draft: Draft): Loadout[] {
  const { items = [], attacker } = draft;
  const worn = gearOf(attacker[0] ?? {});
  const path = `${unitPath(game, draft, "attacker", 0)}.gear`;
  const spare = items.filter(({ name }) => !worn.includes(name)).slice(0, 3);
  if (spare.length > 0)
    return spare.map((item) => ({
      name: item.name,
      changes: [{ path, value: wearing(items, worn, item).join("\n") }],
    }));
  return keySettings(game, draft, "attacker").map((setting) => ({
    name: nameOfRaised(setting),
    changes: [{ path: setting.path, value: raised(setting) }],
  }));
}

/** Values on both sides of the present one, with up to `steps` each way. */
export function suggestedAxis({ path, field, value }: Setting, steps = 6): Change {
  if (field.type === "flag") return { path, value: "false,true" };
  if (field.names.length > 0) return { path, value: field.names.join(",") };
  if (!isNumeric(field)) return { path, value };
  const middle = numberIn(value) ?? field.min ?? 1;
  const span = (field.max ?? Infinity) - (field.min ?? field.above ?? -Infinity);
  const size = Math.abs(middle) || (field.type === "fraction" ? 1 : 10);
  const step = stepFor(field, Math.min(size, span), 0.2 / steps);
  // A stat that has no bound is still seldom meant to go below 0.
  const allowed = Array.from({ length: 2 * steps + 1 }, (_, at) => middle + (at - steps) * step).filter(
    (each) => within(field, each, step / 2) === each && (each >= 0 || middle < 0),
  );
  const [low, high] = [allowed[0] ?? middle, allowed.at(-1) ?? middle];
  if (low === high) return { path, value: textFor(field, low) };
  return { path, value: `${textFor(field, low)}..${textFor(field, high)}:${textFor(field, step)}` };
}

export function suggestedAxes(game: Game, draft: Draft): Change[] {
  const [across] = keySettings(game, draft, "attacker");
  const defences = keySettings(game, draft, "defender");
  const down =
    defences.find(({ field }) => field === countField(game) || field.role === "defence") ?? defences[0];
  return [...(across ? [suggestedAxis(across)] : []), ...(down ? [suggestedAxis(down, 2)] : [])];
}

/** A roster, as CSV, of the fight's two units and the attacker with each key stat raised. */
export function suggestedRoster(game: Game, draft: Draft): string {
  const isGiven = (name: string) =>
    sides.some((side) => spelledOut(game, draft[side][0] ?? {})[name]?.trim());
  const fields = game.stats.filter(({ name }) => isGiven(name));
  const row = (side: Side, better?: Setting) => {
    const name = unitName(game, side, draft[side][0] ?? {});
    const values = fields.map((field) =>
      field === better?.field ? raised(better) : valueOf(game, draft[side][0] ?? {}, field),
    );
    return [better ? nameOfRaised(better) : name, ...values];
  };
  const rows = [
    ["name", ...fields.map((field) => field.name)],
    ...sides.map((side) => row(side)),
    ...keySettings(game, draft, "attacker")
      .filter(({ field }) => fields.includes(field))
      .map((setting) => row("attacker", setting)),
  ];
  return csvOf(rows);
}
