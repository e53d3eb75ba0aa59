// Opens the user's files. The engine reads their bytes, and says what each one is.

import { ask } from "../api/client";
import { Refused } from "../api/transport";
import type { CheckedScenario, OpenedFile, Roster } from "../api/types";
import { inlineRuleset, pathIn, withFiles, withVersion } from "../editor/yaml-text";
import { distinct } from "../results/tables";
import { homeIn } from "../state/home";
import type { Place, RosterFile, Texts, Work } from "../state/state";
import { base64Of, csvOf } from "../ui/files";
import type { Shell } from "../views/view";
import type { Notices } from "./notices";

type Opened = OpenedFile & { base64: string };

const encodings = {
  "Western European": "windows-1252",
  "Central European": "windows-1250",
  Cyrillic: "windows-1251",
  Japanese: "Shift_JIS",
  Chinese: "GBK",
  Korean: "EUC-KR",
};

async function read(file: File, notices: Notices): Promise<Opened> {
  const base64 = await base64Of(file);
  const open = (encoding?: string) =>
    ask<OpenedFile>({
      route: "open",
      body: { file: file.name, encoding, files: { [file.name]: { base64 } } },
    });
  const opened = await open().catch(async (error: unknown) => {
    if (!(error instanceof Refused) || error.problems[0]?.path !== "encoding") throw error;
    const chosen = await notices.choose(
      `${file.name} is not UTF-8. What is it written in?`,
      Object.keys(encodings),
    );
    return open(Object.values(encodings)[chosen]);
  });
  return { ...opened, base64 };
}

/** A file as text that can be edited. A workbook gives CSV for each sheet, with every row that it has. */
function textsOf({ name, text = "", sheets }: Opened): (RosterFile & { sheet?: string })[] {
  if (!sheets) return [{ name, text }];
  return sheets.map(({ name: sheet, rows }) => {
    const columns = distinct(rows.flat().map(([column]) => column)).sort((a, b) => a - b);
    const cells = rows
      .map((row) => new Map(row))
      .map((row) => columns.map((column) => row.get(column) ?? ""));
    return {
      sheet,
      name: `${name.replace(/\.\w+$/, "")}${sheets.length > 1 ? ` ${sheet}` : ""}.csv`,
      text: csvOf(cells),
    };
  });
}

/** The sheets that the user wants, of those that `route` can read. With only one, nothing is asked. */
async function chosenSheets(
  opened: Opened,
  route: string,
  rules: object,
  notices: Notices,
): Promise<RosterFile[]> {
  const all = textsOf(opened);
  const isRead = ({ name, text }: RosterFile) =>
    ask<Roster>({ route, body: { ...rules, roster_name: name, roster_text: text } }).then(
      () => true,
      () => false,
    );
  const readable = all.length > 1 ? await Promise.all(all.map(isRead)) : [];
  const offered = readable.includes(true) ? all.filter((_, at) => readable[at]) : all;
  const options = [...offered.map(({ sheet = "" }) => sheet), "All of them"];
  const chosen =
    offered.length > 1 && offered[await notices.choose(`Which sheet of ${opened.name}?`, options)];
  return (chosen ? [chosen] : offered).map(({ name, text }) => ({ name, text }));
}

/** The file that a map names, any that this names in turn, and so on. */
function namedBy(file: string | null | undefined, all: Opened[], found: Texts = {}): Texts {
  const next = all.find(({ name }) => name === file && !(name in found));
  return next ? namedBy(next.file, all, { ...found, [next.name]: next.base64 }) : found;
}

/** The rosters in these files. One that a map names goes with the map. */
async function rostersIn(
  wanted: Opened[],
  all: Opened[],
  rules: object,
  notices: Notices,
): Promise<RosterFile[]> {
  const rosters: RosterFile[] = [];
  for (const opened of wanted.filter(({ name }) => !wanted.some(({ file }) => file === name))) {
    const files = opened.file ? namedBy(opened.file, all) : undefined;
    rosters.push(
      ...(await chosenSheets(opened, "roster", rules, notices)).map((roster) => ({ ...roster, files })),
    );
  }
  return rosters;
}

async function readAll(files: File[], notices: Notices): Promise<Opened[]> {
  const all: Opened[] = [];
  for (const file of files) all.push(await read(file, notices));
  return all;
}

/** Adds a fight to the library, with these rosters, and goes to it. `game` is a built-in one or a ruleset's text. */
export function begin(
  { page }: Shell,
  game: { name: string } | { text: string },
  work: Work,
  view: Place["view"],
  rosters: RosterFile[] = [],
): void {
  const ids = rosters.map((roster) => page.library.add({ ...roster, kind: "roster" }));
  const id = "text" in game ? page.library.add({ kind: "ruleset", text: game.text }) : game.name;
  page.begin(id, { ...work, rosters: [...(work.rosters ?? []), ...ids] }, view);
}

/** Adds rosters to the library and to the fight. A unit keeps its meaning, unless its file is opened anew. */
export function addRosters({ page, edit }: Shell, rosters: RosterFile[]): void {
  let ids = page.work.rosters ?? [];
  let id = "";
  for (const roster of rosters) {
    const older = ids.findIndex((each) => page.rosters.get(each)?.name === roster.name);
    const at = older < 0 ? ids.length : older;
    id = page.library.add({ ...roster, kind: "roster" });
    ids = [...ids.slice(0, at), id, ...ids.slice(at)];
  }
  edit({ [page.place.fight]: { rosters: ids, matrixRoster: id } });
}

export async function openRosters(shell: Shell, rules: object, files: File[]): Promise<void> {
  const all = await readAll(files, shell.notices);
  addRosters(shell, await rostersIn(all, all, rules, shell.notices));
}

/** The texts of these files of items. */
export async function itemSheets(files: File[], rules: object, notices: Notices): Promise<RosterFile[]> {
  const sheets: RosterFile[] = [];
  for (const opened of await readAll(files, notices))
    sheets.push(...(await chosenSheets(opened, "items", rules, notices)));
  return sheets;
}

async function openScenario(shell: Shell, scenario: Opened, all: Opened[]): Promise<void> {
  const { text = "", roster } = scenario;
  const version = scenario.version === "1" ? 1 : undefined;
  const inline = inlineRuleset(text);
  const beside = inline ? undefined : all.find(({ kind }) => kind === "ruleset")?.text;
  // A roster that the scenario does not name serves it as one on the command line would.
  const others = all.filter(
    ({ kind, name }) => kind === "roster" && !text.includes(name) && !all.some(({ file }) => file === name),
  );
  const isData = ({ name }: Opened) =>
    all.some(({ file }) => file === name) || (roster?.text && roster.file === name);
  const files = all.map(
    (each) => [each.name, (!isData(each) && each.text) || { base64: each.base64 }] as const,
  );
  const { ruleset, entries, notes } = await ask<CheckedScenario>({
    route: "scenario",
    body: {
      scenario: text,
      ruleset_text: beside,
      roster: others.map(({ name }) => name),
      files: Object.fromEntries(files),
      by_name: true,
    },
  });

  const source = inline && version ? withVersion(inline, version) : (inline ?? beside);
  const rules = source ? { ruleset_text: source } : { ruleset };
  const named = all.filter(({ name }) => !roster?.text && name === roster?.file);
  const rosters = await rostersIn([...others, ...named], all, rules, shell.notices);
  if (roster?.text) {
    const name = `${scenario.name.replace(/\.\w+$/, "")} units.json`;
    rosters.push({ name, text: roster.text, files: namedBy(roster.file, all) });
  }
  const game = source ? { text: source } : { name: ruleset };
  begin(
    shell,
    game,
    { fight: { ...entries, home: homeIn(scenario.staying_home) } },
    "fight",
    rosters.map((each) => ({ ...each, version })),
  );
  shell.notices.warn(notes);
}

/** The files, with those that a ruleset includes or reads its tables from carried within it. */
function withGamesWhole(all: Opened[]): Opened[] {
  const partsOf = ({ text = "" }: Opened, found = new Map<Opened, string>()) => {
    for (const other of all) {
      const path = found.has(other) || other.text === undefined ? undefined : pathIn(text, other.name);
      if (path) partsOf(other, found.set(other, path));
    }
    return found;
  };
  const games = new Map(all.filter(({ kind }) => kind === "ruleset").map((game) => [game, partsOf(game)]));
  return all
    .filter((file) => ![...games].some(([game, parts]) => game !== file && parts.has(file)))
    .map((file) => {
      const parts = [...(games.get(file) ?? [])].map(([{ text = "" }, path]) => ({ path, text }));
      return parts.length > 0 ? { ...file, text: withFiles(file.text ?? "", parts) } : file;
    });
}

/**
 * Opens a scenario or a ruleset as a new item, with the files that go with it, or else adds rosters to the fight.
 * `unknown` is what to take a file for that has too many mistakes to tell.
 */
export async function openFiles(
  shell: Shell,
  rules: object,
  files: File[],
  unknown: "scenario" | "ruleset",
): Promise<void> {
  const opened = await readAll(files, shell.notices);
  const all = withGamesWhole(opened.map((each) => ({ ...each, kind: each.kind ?? unknown })));
  const [scenario, ruleset] = ["scenario", "ruleset"].map((kind) => all.find((each) => each.kind === kind));
  if (scenario) return openScenario(shell, scenario, all);
  const sheets = all.filter(({ kind }) => kind === "roster");
  const rosters = await rostersIn(
    sheets,
    all,
    ruleset ? { ruleset_text: ruleset.text } : rules,
    shell.notices,
  );
  if (ruleset) {
    begin(shell, { text: ruleset.text ?? "" }, {}, "ruleset", rosters);
  } else {
    shell.page.go({ view: "rosters" });
    addRosters(shell, rosters);
  }
}
