// The user's rosters, as requests carry them and as the form offers their units.

import type { Game, ReadRoster, Roster } from "../api/types";
import { titleOf } from "../results/words";
import { csvOf } from "../ui/files";
import { costField } from "./draft";
import { fileVersion, type RosterFile } from "./state";

/** The keys of a request that bring these rosters: `files`, and what to give as `roster` or `rosters`. */
export function brought(rosters: RosterFile[]) {
  const files: Record<string, string | { base64: string }> = {};
  const references = rosters.map(({ name, text, files: named = {}, version = fileVersion }, at) => {
    for (const [file, base64] of Object.entries(named)) files[file] ??= { base64 };
    const plainName = name.replaceAll("/", " ").trim() || "roster.csv";
    const file = plainName in files ? `(${at + 1}) ${plainName}` : plainName;
    files[file] = text;
    return { file, version };
  });
  return { files, references };
}

/** The units and sides of each roster in turn, and then those of the game that they do not replace. */
export function joined(own: { name: string; read: ReadRoster }[], builtIn: Roster): Roster {
  const taken = new Set(own.flatMap(({ read }) => read.bad_rows?.map(({ id }) => id) ?? []));
  const all = <T extends { id: string; name: string }>(of: (roster: Partial<Roster>) => T[] | undefined) => {
    const seen = new Set<string>();
    const listed = (each: T, from?: string) => {
      const hidden = seen.has(each.id);
      seen.add(each.id);
      return { ...each, name: each.name === each.id ? titleOf(each.id) : each.name, from, hidden };
    };
    const mine = own.flatMap(({ name, read }) => of(read)?.map((each) => listed(each, name)) ?? []);
    const others = of(builtIn)?.filter(({ id }) => !seen.has(id) && !taken.has(id)) ?? [];
    return [...mine, ...others.map((each) => listed(each))];
  };
  return { units: all(({ units }) => units), groups: all(({ groups }) => groups) };
}

/** These units as the text of a roster. */
export function rosterText(game: Game, units: Roster["units"]): string {
  const stats = game.stats.map(({ name }) => name).filter((name) => units.some((unit) => name in unit.stats));
  const priced = !costField(game) && units.some(({ cost }) => cost !== null);
  return csvOf([
    ["id", "name", ...stats, ...(priced ? ["cost"] : [])],
    ...units.map(({ id, name, cost, stats: values }) => [
      ...[id, name, ...stats.map((stat) => values[stat] ?? "")],
      ...(priced ? [String(cost ?? "")] : []),
    ]),
  ]);
}
