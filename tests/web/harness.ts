import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { strToU8, zipSync } from "fflate";
import { chromium, firefox, type Locator, type Page } from "playwright-core";

import { fragmentOf } from "../../apps/web/src/state/link";
import type { Draft, State, Texts, Work } from "../../apps/web/src/state/state";

const program = process.env.BATTLECALC ?? "battlecalc";
const folder = mkdtempSync(join(tmpdir(), "battlecalc-web-"));

/** Writes a scratch file, and gives its path. */
export function write(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function battlecalc(...words: string[]): string {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
}

/** With 1 health each, the first to strike wins p / (p + q - pq) of the time. */
export const coinRuleset = `name: coin
# Whoever lands a blow first wins.
stats:
  health: {type: whole, min: 1, role: health, example: 1}
  aim: {type: fraction, role: attack, example: 50%, help: The chance that a blow lands}
hit: chance(self.aim)
damage: 1
schedule: alternating
`;
export const hostileName = "</script><img src=x onerror=alert(1)>";
const units = `name,health,aim\nNovice,1,25%\nÉpéiste,1,75%\n${hostileName},1,50%\n`;

const servers: ChildProcess[] = [];
process.on("exit", () => servers.forEach((server) => server.kill()));

/** Starts `battlecalc serve` on a free port, unless the words give one. */
export async function serve(...words: string[]) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(program, ["serve", ...port, ...words], { stdio: ["ignore", "pipe", "ignore"] });
  servers.push(server);
  const url = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
  const end = () => {
    server.kill();
    return once(server, "exit");
  };
  return { url, end };
}

const inFirefox = process.env.BROWSER === "firefox";
export const onlyMainPaths = inFirefox || Boolean(process.env.PAGE_URL);
export const address = process.env.PAGE_URL || (await serve()).url;
/** A server that was given a ruleset and a roster. */
export const coinAddress = onlyMainPaths
  ? ""
  : (await serve(write("coin.yaml", coinRuleset), write("units.csv", units))).url;

const executablePath = process.env.BROWSER_PROGRAM;
// This channel drives Firefox as it is released, by WebDriver BiDi.
const browser = await (inFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));

export async function stop(): Promise<void> {
  await browser.close();
  servers.forEach((server) => server.kill());
  rmSync(folder, { recursive: true });
}

/** A test as a new visitor. It fails too if a page throws, opens a dialog or loads from outside. */
export function pageTest(name: string, body: (page: Page) => Promise<void>) {
  if (!new RegExp(process.env.ONLY ?? "").test(name)) return;
  test(name, async () => {
    const faults = new Set<string>();
    const visitor = await browser.newContext({ viewport: { width: 1100, height: 700 } });
    if (!inFirefox) await visitor.grantPermissions(["clipboard-read", "clipboard-write"]);
    visitor.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    visitor.on("weberror", (error) => faults.add(error.error().message));
    visitor.on("dialog", (dialog) => faults.add(`a dialog: ${dialog.message()}`));
    visitor.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== new URL(address).hostname) faults.add(request.url());
    });
    try {
      await body(await visitor.newPage());
    } finally {
      await visitor.close();
      assert.deepEqual([...faults], []);
    }
  });
}

/** Waits until the part of the page that `selector` picks holds this text. */
export async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  try {
    await page.locator(selector).filter({ hasText: text }).first().waitFor();
  } catch {
    assert.fail(
      `${selector} lacks ${String(text)}: ${(await page.locator(selector).allInnerTexts()).join(" | ")}`,
    );
  }
}

/** Waits for the full answer to the present question, and then for this text in it. */
export function answers(page: Page, text: string | RegExp, part = ""): Promise<void> {
  return shows(page, `.results[aria-busy=false]:not(.stale) ${part}`, text);
}

/** Waits until a control holds this value. */
export async function holds(control: Locator, value: string): Promise<void> {
  const found = await control.elementHandle();
  await control
    .page()
    .waitForFunction(([element, text]) => (element as HTMLInputElement).value === text, [
      found,
      value,
    ] as const)
    .catch(() => undefined);
  assert.equal(await control.inputValue(), value);
}

export async function openState(page: Page, state: State): Promise<void> {
  await page.goto(`${address}#${fragmentOf(state)}`);
  await answers(page, /./);
}

export function openGame(page: Page, ruleset: string, work: Work = {}): Promise<void> {
  return openState(page, { view: "fight", ruleset, work });
}

export const draft = (attacker: Texts[], defender: Texts[], rules: Texts = {}): Draft => ({
  ...{ attacker, defender, rules },
  simulation: {},
});

/** For a test that needs an answer from a large game, and not its figures. */
export const brief = (fight: Draft): Draft => ({
  ...fight,
  simulation: { method: "simulate", trials: "100" },
});

export async function chooseGame(page: Page, name: string): Promise<void> {
  await page.getByLabel("Game", { exact: true }).selectOption(name);
}

/** Types into a unit box, key by key, and takes the best match. */
export async function pick(box: Locator, text: string): Promise<void> {
  await box.selectText();
  await box.pressSequentially(text);
  await box.press("Enter");
}

export async function writeRuleset(page: Page, text: string): Promise<void> {
  await page.getByLabel("Ruleset, in YAML").press("ControlOrMeta+a");
  // Under BiDi, insertText presses a key for each letter, and the editor would indent and complete them.
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else enters a text whole there
  if (inFirefox) await page.evaluate((whole) => document.execCommand("insertText", false, whole), text);
  else await page.keyboard.insertText(text);
}

export function field(page: Page, path: string) {
  return page.locator(`[name="${path}"]`).last();
}

/** Sets each field that these paths name, as a user would. */
export async function fill(page: Page, values: Record<string, string | number>): Promise<void> {
  for (const [path, value] of Object.entries(values)) {
    const control = field(page, path);
    await control.waitFor({ state: "attached" });
    if (!(await control.isVisible()))
      await page.locator(".more", { has: control }).locator("summary").first().click();
    if (await control.evaluate((element) => element.tagName === "SELECT"))
      await control.selectOption(String(value));
    else await control.fill(String(value));
  }
}

export function press(page: Page, label: string): Promise<void> {
  return page.getByRole("button", { name: label, exact: true }).click();
}

/** BiDi tells of no download from a blob, so this takes the file as the page hands it to the browser. */
async function handedOver(page: Page, label: string): Promise<string> {
  const file = await page.evaluateHandle(() => {
    const usual = URL.createObjectURL.bind(URL);
    const blob = new Promise<Blob>((take) => {
      URL.createObjectURL = (content) => {
        take(content as Blob);
        return usual(content);
      };
    });
    return { blob };
  });
  await press(page, label);
  return file.evaluate(async ({ blob }) => (await blob).text());
}

export async function downloaded(page: Page, label: string): Promise<string> {
  // A download is of the answer on show, which should be the one to the last edit.
  if (/CSV|Report/.test(label)) await answers(page, /./);
  if (inFirefox) return handedOver(page, label);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFileSync(await download.path(), "utf8");
}

/** Downloads the view's Report, and opens it from the disk in another tab. */
export async function openReport(page: Page): Promise<Page> {
  const file = write("report.html", await downloaded(page, "Report"));
  const report = await page.context().newPage();
  await report.goto(pathToFileURL(file).href);
  return report;
}

export async function copied(page: Page, label: string, notice: string): Promise<string> {
  await press(page, label);
  await shows(page, ".notice", notice);
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function openFile(page: Page, label: string, ...paths: string[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, label)]);
  await chooser.setFiles(paths);
}

/** Each blow deals 25 give or take 15%, so four kill half the time and five always: 7 or 9 turns. */
export function knightAgainstOrc(page: Page, variance = "15%"): Promise<void> {
  const attacker = [{ name: "Knight", attack: "60", defence: "40", health: "120" }];
  const defender = [{ name: "Orc", attack: "55", defence: "35", health: "100" }];
  return openGame(page, "theresmore", { fight: draft(attacker, defender, { variance }) });
}

/** Every blow lands, and the sides strike in listed order, so that a battle can be worked out by hand. */
export const sureRuleset = `name: sure
title: Sure Blows
stats:
  health: {type: whole, min: 1, role: health, example: 10}
  attack: {type: whole, min: 0, role: attack, example: [4, 3]}
damage: self.attack
`;
export const sureUnits = "name,health,attack,cost\nKnight,10,4,30\nGoblin,4,1,10\nOgre,12,3,40\n";

export function openSure(page: Page, view: State["view"], fight: Draft, work: Work = {}): Promise<void> {
  return openState(page, {
    view,
    ruleset: null,
    source: sureRuleset,
    ...withRoster(sureUnits, { fight, ...work }),
  });
}

/** The part of a link's state that gives this work a roster. */
export function withRoster(text: string, work: Work = {}) {
  return { rosters: { 1: { name: "units.csv", text } }, work: { ...work, rosters: ["1"] } };
}

export function openEditor(page: Page, source: string): Promise<void> {
  return openState(page, { view: "ruleset", ruleset: null, source, work: {} });
}

/** The editor's text, once the page has it too. */
export const editorText = (page: Page) => downloaded(page, "Save ruleset");

/** Waits until the editor marks a line that holds this text, and gives the message under it. */
export async function mistakeAt(page: Page, line: string | RegExp): Promise<string> {
  await shows(page, ".wrong-line", line);
  return (await page.locator(".wrong-line", { hasText: line }).first().getAttribute("data-mistake")) ?? "";
}

export async function chooseFrom(page: Page, menu: string, label: string): Promise<void> {
  await page.getByLabel(menu, { exact: true }).selectOption({ label });
}

export async function newTab(page: Page, url = address): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Goes to the list of games, and from there to what the library calls this. */
export async function openKept(page: Page, list: string, name: string | RegExp): Promise<void> {
  await press(page, "battlecalc: all games");
  await page
    .getByRole("region", { name: list })
    .locator("li > :first-child", { hasText: name })
    .first()
    .click();
}

/** The least that a workbook may hold. `ballast` is a part that no reader needs, as a picture is. */
export function workbook(
  sheets: Record<string, (string | number)[][]>,
  ballast: Uint8Array = new Uint8Array(),
): Uint8Array {
  const cell = (value: string | number) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const relations = (type: string, targets: string[]) => {
    const kind = `http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}`;
    const each = targets.map((target, at) => `<Relationship Id="r${at}" Type="${kind}" Target="${target}"/>`);
    return strToU8(`<Relationships>${each.join("")}</Relationships>`);
  };
  const listed = Object.keys(sheets).map((name, at) => `<sheet name="${name}" r:id="r${at}"/>`);
  const parts = Object.values(sheets).map((rows, at) => {
    const data = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
    return [`xl/${at}.xml`, strToU8(`<worksheet><sheetData>${data}</sheetData></worksheet>`)] as const;
  });
  return zipSync({
    "_rels/.rels": relations("officeDocument", ["xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": relations(
      "worksheet",
      listed.map((_, at) => `${at}.xml`),
    ),
    "xl/workbook.xml": strToU8(`<workbook xmlns:r="r"><sheets>${listed.join("")}</sheets></workbook>`),
    "xl/media/picture.png": ballast,
    ...Object.fromEntries(parts),
  });
}
