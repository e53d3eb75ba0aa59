// A draft is a fight as the form holds it. These read one in the light of its game.

import type { Field, Game } from "../api/types";
import { type PerSide, type Side, sides } from "../results/types";
import { type Draft, fileVersion, type Item, type Texts } from "./state";

export function perSide<T>(make: (side: Side) => T): PerSide<T> {
  return { attacker: make("attacker"), defender: make("defender") };
}

export function only(values: Texts, keep: (name: string, text: string) => boolean): Texts {
  return Object.fromEntries(Object.entries(values).filter(([name, text]) => keep(name, text)));
}

export const filledIn = (values: Texts) => only(values, (_, text) => text.trim() !== "");

const unlessEmpty = (values: Texts = {}) =>
  Object.keys(filledIn(values)).length > 0 ? filledIn(values) : undefined;

const has = (fields: Field[], name: string) => fields.some((field) => field.name === name);

export const takesSeveral = (game: Game, side: Side) => game.sides[side].several || game.tactics !== null;

/** All that an entry may say besides who it is. */
export const entryFields = (game: Game) => (game.count ? [...game.stats, game.count] : game.stats);

const otherSides = (rule: string) =>
  rule.replace(/^(attacker|defender)_/, (side) => (side === "attacker_" ? "defender_" : "attacker_"));

/** The rules that this side has for itself, as the other does. */
export const rulesOf = ({ rules }: Game, side: Side) =>
  rules.filter(({ name }) => name.startsWith(`${side}_`) && has(rules, otherSides(name)));

/** The fight with each side in the other's place. */
export function swapped(game: Game, draft: Draft): Draft {
  const { attacker, defender, tactics, home } = draft;
  const placeOf = (rule: string) => (has(game.rules, otherSides(rule)) ? otherSides(rule) : rule);
  return {
    ...{ ...draft, attacker: defender, defender: attacker },
    tactics: tactics && { ...tactics, attacker: tactics.defender ?? "", defender: tactics.attacker ?? "" },
    home: home && { attacker: home.defender, defender: home.attacker },
    rules: Object.fromEntries(Object.entries(draft.rules).map(([rule, text]) => [placeOf(rule), text])),
  };
}

/** The field that says how many units an entry stands for. */
export function countField(game: Game): Field | undefined {
  return game.count ?? game.stats.find(({ name }) => name === "count" && name === game.bare_number);
}

export const costField = ({ stats }: Game) =>
  stats.find(({ role }) => role === "cost") ?? stats.find(({ name }) => name === "cost");

export function metricCalled(game: Game, name: string) {
  return [...game.metrics, ...game.percentiles].find((metric) => metric.name === name);
}

/** A side's entries through all its waves, as paths number them. */
export function entriesOf(draft: Draft, side: Side): Texts[] {
  return side === "defender" ? [draft.defender, ...(draft.waves ?? [])].flat() : draft.attacker;
}

/** The draft with every entry changed. `index` is its place in its side, through all the waves. */
export function withEachEntry(
  draft: Draft,
  change: (entry: Texts, side: Side, index: number) => Texts,
): Draft {
  const seen = { attacker: 0, defender: 0 };
  const changed = (side: Side, entries: Texts[]) => entries.map((entry) => change(entry, side, seen[side]++));
  return {
    ...draft,
    ...perSide((side) => changed(side, draft[side])),
    waves: draft.waves?.map((wave) => changed("defender", wave)),
  };
}

/** Whether it is more than one unit against another. */
export function isBattle(game: Game, draft: Draft): boolean {
  const counted = (entry: Texts) => game.count !== null && "count" in entry;
  return sides.some(
    (side) => game.sides[side].several || entriesOf(draft, side).length !== 1 || draft[side].some(counted),
  );
}

/** The draft, with whatever has changed in the game's example since that was `before`. */
export function withNewExample(game: Game, draft: Draft, before: Draft): Draft {
  const updated = (values: Texts, old: Texts = {}, now: Texts = {}) => ({
    ...only(values, (name, text) => name in now || old[name] !== text),
    ...only(now, (name, text) => old[name] !== text),
  });
  return {
    ...withEachEntry(draft, (entry, side, index) =>
      index === 0 ? updated(entry, before[side][0], game.example[side][0]) : entry,
    ),
    rules: updated(draft.rules, before.rules, game.example.rules),
  };
}

/** The draft for a ruleset that may have been edited since: lost stats go, and new ones get their examples. */
export function fitDraft(game: Game, draft: Draft): Draft {
  const fit = (fields: Field[], values: Texts, example: Texts = {}, others: string[] = []) => ({
    ...only(example, (name) => !values.unit && fields.some((field) => field.name === name && field.required)),
    ...only(values, (name) => others.includes(name) || has(fields, name)),
  });
  const fitSide = (side: Side, entries: Texts[]) =>
    entries
      .slice(0, takesSeveral(game, side) ? undefined : 1)
      .map((entry) =>
        fit(entryFields(game), entry, game.example[side][0], ["name", "unit", "gear", "status"]),
      );
  return {
    ...draft,
    ...perSide((side) => fitSide(side, draft[side])),
    waves: draft.waves?.map((wave) => fitSide("defender", wave)),
    home: draft.home && perSide((side) => fitSide(side, draft.home?.[side] ?? [])),
    rules: fit(game.rules, draft.rules, game.example.rules),
  };
}

/** An entry keeps its gear one item to a line. A game's own stat called `gear` leaves no room for items. */
export const takesGear = (game: Game) => !has(game.stats, "gear");
export const gearOf = (entry: Texts) => entry.gear?.split("\n").filter(Boolean) ?? [];

export const slotsOf = ({ slot }: Item) => slot.split(",").flatMap((name) => name.trim().toLowerCase() || []);

/** What is worn once `item` is put on. It takes the place of any that shares a slot with it. */
export function wearing(items: Item[], worn: string[], item: Item): string[] {
  const clashing = items.filter((other) => slotsOf(other).some((slot) => slotsOf(item).includes(slot)));
  return [...worn.filter((name) => ![item, ...clashing].some((other) => other.name === name)), item.name];
}

function itemOf(item: Item) {
  const by = (how: string) =>
    filledIn(
      Object.fromEntries(
        item.effects.filter((each) => each.how === how).map(({ stat, value }) => [stat, value]),
      ),
    );
  return {
    ...by("add"),
    ...filledIn({ name: item.name, cost: item.cost }),
    slot: slotsOf(item).length > 0 ? slotsOf(item) : undefined,
    set: unlessEmpty(by("set")),
    multiply: unlessEmpty(by("multiply")),
  };
}

/** The draft as a scenario. A blank field is left out, and so takes its default. */
export function scenarioOf(game: Game, draft: Draft) {
  const unitOf = (entry: Texts) => ({
    ...filledIn(entry),
    ...(entry.gear && takesGear(game) && { gear: gearOf(entry) }),
  });
  const sideOf = (side: Side) =>
    game.sides[side].several || draft[side].length !== 1
      ? draft[side].map(unitOf)
      : unitOf(draft[side][0] ?? {});
  const waves = draft.waves?.length ? [draft.defender, ...draft.waves] : undefined;
  return {
    version: draft.version ?? fileVersion,
    name: draft.name?.trim() || undefined,
    ruleset: game.name,
    expect: draft.expect,
    let: unlessEmpty(draft.let),
    items: draft.items?.length ? draft.items.map(itemOf) : undefined,
    attacker: sideOf("attacker"),
    defender: waves ? undefined : sideOf("defender"),
    waves: waves?.map((wave) => wave.map(unitOf)),
    tactics: unlessEmpty(draft.tactics),
    rules: filledIn(draft.rules),
    simulation: filledIn(draft.simulation),
  };
}

export function listedUnit(game: Game, entry: Texts) {
  return game.roster.units.find((unit) => unit.id === entry.unit);
}

/** The entry as another kind of unit. It keeps what was typed for it, such as its count or wounds. */
export function asUnit(game: Game, entry: Texts, kind: Texts): Texts {
  // The stats of a unit that was typed in full describe its old kind.
  const ofKind = (name: string) => !entry.unit && game.roster.units.some(({ stats }) => name in stats);
  return { ...kind, ...only(entry, (name) => name !== "name" && name !== "unit" && !ofKind(name)) };
}

/** The same unit, in terms that need no roster. */
export function spelledOut(game: Game, entry: Texts): Texts {
  const listed = listedUnit(game, entry);
  if (!listed) return entry;
  return { name: listed.name, ...listed.stats, ...only(filledIn(entry), (name) => name !== "unit") };
}

/** The draft with these units of a side out of the fight, and no others. */
export function withHome(draft: Draft, side: Side, entries: Texts[]): Draft {
  return { ...draft, home: { ...draft.home, [side]: entries } };
}

/** What a stat is when its field is blank. */
export function usualValue(game: Game, entry: Texts, field: Field): string {
  return listedUnit(game, entry)?.stats[field.name] ?? field.default ?? "";
}

export function valueOf(game: Game, entry: Texts, field: Field): string {
  return entry[field.name]?.trim() || usualValue(game, entry, field);
}

/** False for a stat that this fight never reads, such as the accuracy of a style that is not in use. */
export function matters(game: Game, draft: Draft, side: Side, entry: Texts, field: Field): boolean {
  const holds = (condition: string) => {
    const [whose, stat, value] = condition.split(/[.=]/);
    const deciding = game.stats.find(({ name }) => name === stat);
    const units =
      whose === "self" ? [entry] : entriesOf(draft, side === "attacker" ? "defender" : "attacker");
    return !deciding || units.some((unit) => valueOf(game, unit, deciding) === value);
  };
  return field.only_with.length === 0 || field.only_with.some(holds);
}

export function unitPath(game: Game, draft: Draft, side: Side, index: number): string {
  return game.sides[side].several || entriesOf(draft, side).length > 1 ? `${side}.${index + 1}` : side;
}

export function unitName(game: Game, side: Side, entry: Texts): string {
  return entry.name?.trim() || listedUnit(game, entry)?.name || game.sides[side].name;
}

/** What to call an entry, such that no other of its side is called the same. */
export function entryName(game: Game, draft: Draft, side: Side, index: number): string {
  const entries = entriesOf(draft, side);
  const names = entries.map((entry) => unitName(game, side, entry));
  const name = names[index] ?? "";
  if (entries.length > 1 && name === game.sides[side].name) return `${name} ${index + 1}`;
  const alike = (list: string[]) => list.filter((other) => other === name).length;
  return alike(names) > 1 ? `${name} ${alike(names.slice(0, index + 1))}` : name;
}

/** "4 Goblin, Ogre". */
export function sideInWords(game: Game, side: Side, entries: Texts[]): string {
  const counted = (entry: Texts) =>
    countField(game) && entry.count && entry.count !== "1" ? entry.count : "";
  return entries.map((entry) => `${counted(entry)} ${unitName(game, side, entry)}`.trim()).join(", ");
}
