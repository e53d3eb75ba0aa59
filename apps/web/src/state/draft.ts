// A draft is a fight as the form holds it. These read one in the light of its game.

import type { Field, Game } from "../api/types";
import { titleOf } from "../results/format";
import { type PerSide, type Side, sides } from "../results/types";
import type { Draft, Texts } from "./state";

export function perSide<T>(make: (side: Side) => T): PerSide<T> {
  return { attacker: make("attacker"), defender: make("defender") };
}

function only(values: Texts, keep: (name: string, text: string) => boolean): Texts {
  return Object.fromEntries(Object.entries(values).filter(([name, text]) => keep(name, text)));
}

const filledIn = (values: Texts) => only(values, (_, text) => text.trim() !== "");

/** The draft for a ruleset that may have been edited since: lost stats go, and new ones get their examples. */
export function fitDraft(game: Game, draft: Draft): Draft {
  const fit = (fields: Field[], values: Texts, example: Texts = {}, others: string[] = []) => ({
    ...only(example, (name) => !values.unit && fields.some((field) => field.name === name && field.required)),
    ...only(values, (name) => others.includes(name) || fields.some((field) => field.name === name)),
  });
  return {
    ...perSide((side) =>
      draft[side]
        .slice(0, game.sides[side].several ? undefined : 1)
        .map((entry) => fit(game.stats, entry, game.example[side][0], ["name", "unit"])),
    ),
    rules: fit(game.rules, draft.rules, game.example.rules),
    simulation: draft.simulation,
  };
}

/** The draft as a scenario. A blank field is left out, and so takes its default. */
export function scenarioOf(game: Game, draft: Draft) {
  return {
    ruleset: game.name,
    ...perSide((side) =>
      game.sides[side].several ? draft[side].map(filledIn) : filledIn(draft[side][0] ?? {}),
    ),
    rules: filledIn(draft.rules),
    simulation: filledIn(draft.simulation),
  };
}

export function listedUnit(game: Game, entry: Texts) {
  return game.roster.units.find((unit) => unit.id === entry.unit);
}

/** What a stat is when its field is blank. */
export function usualValue(game: Game, entry: Texts, field: Field): string {
  return listedUnit(game, entry)?.stats[field.name] ?? field.default ?? "";
}

export function unitPath(game: Game, side: Side, index: number): string {
  return game.sides[side].several ? `${side}.${index + 1}` : side;
}

export function unitName(game: Game, side: Side, entry: Texts): string {
  return entry.name?.trim() || listedUnit(game, entry)?.name || game.sides[side].name;
}

/** One stat or rule of a fight. */
export interface Setting {
  path: string;
  /** The name of its unit, or "Rules". */
  owner: string;
  side?: Side;
  field: Field;
  value: string;
}

export function settingsOf(game: Game, draft: Draft): Setting[] {
  const stats = sides.flatMap((side) =>
    draft[side].flatMap((entry, index) =>
      game.stats.map((field) => ({
        path: `${unitPath(game, side, index)}.${field.name}`,
        owner: unitName(game, side, entry),
        side,
        field,
        value: entry[field.name]?.trim() || usualValue(game, entry, field),
      })),
    ),
  );
  const rules = game.rules.map((field) => ({
    path: `rules.${field.name}`,
    owner: "Rules",
    field,
    value: draft.rules[field.name]?.trim() || (field.default ?? ""),
  }));
  return [...stats, ...rules];
}

export function settingLabel({ owner, field }: Setting): string {
  return `${owner}: ${titleOf(field.name).toLowerCase()}`;
}
