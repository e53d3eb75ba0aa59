// What Compare, Sweep and Matrix start from, so that each opens on something worth seeing in any game.

import type { Game } from "../api/types";
import { titleOf } from "../results/format";
import { type Side, sides } from "../results/types";
import { type Setting, settingsOf, unitName } from "./draft";
import { isNumeric, numberIn, stepFor, textFor, within } from "./numbers";
import type { Change, Draft, Loadout } from "./state";

/** The numbers of a side's first unit that matter most: its attack, defence and health, if it has them. */
export function keySettings(game: Game, draft: Draft, side: Side): Setting[] {
  const numbers = settingsOf(game, draft)
    .filter((setting) => setting.side === side)
    .slice(0, game.stats.length)
    .filter(({ field, value }) => isNumeric(field) && numberIn(value) !== undefined);
  const chosen = [
    ...numbers.filter(({ field }) => field.name === game.bare_number && field.role === "none"),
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

const nameOfRaised = ({ field }: Setting) => `More ${titleOf(field.name).toLowerCase()}`;

export function suggestedLoadouts(game: Game, draft: Draft): Loadout[] {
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
  const step = stepFor(field, middle || (field.type === "fraction" ? 1 : 10), 0.2 / steps);
  const allowed = Array.from({ length: 2 * steps + 1 }, (_, at) => middle + (at - steps) * step).filter(
    (each) => within(field, each, step / 2) === each,
  );
  const [low, high] = [allowed[0] ?? middle, allowed.at(-1) ?? middle];
  return { path, value: `${textFor(field, low)}..${textFor(field, high)}:${textFor(field, step)}` };
}

export function suggestedAxes(game: Game, draft: Draft): Change[] {
  const [across] = keySettings(game, draft, "attacker");
  const defences = keySettings(game, draft, "defender");
  const down = defences.find(({ field }) => field.role === "defence") ?? defences[0];
  return [...(across ? [suggestedAxis(across)] : []), ...(down ? [suggestedAxis(down, 2)] : [])];
}

/** A roster, as CSV, of the fight's two units and the attacker with each key stat raised. */
export function suggestedRoster(game: Game, draft: Draft): string {
  const settings = settingsOf(game, draft);
  const fields = game.stats.filter(({ name }) => sides.some((side) => draft[side][0]?.[name]?.trim()));
  const row = (side: Side, better?: Setting) => {
    const name = unitName(game, side, draft[side][0] ?? {});
    const values = fields.map((field) =>
      field === better?.field
        ? raised(better)
        : (settings.find((setting) => setting.side === side && setting.field === field)?.value ?? ""),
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
  const cell = (text: string) => (/[",;\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((cells) => `${cells.map(cell).join(",")}\n`).join("");
}
