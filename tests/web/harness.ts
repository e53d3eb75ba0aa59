import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { chromium, type Page } from "playwright-core";

import { fragmentOf } from "../../apps/web/src/state/link";
import type { Work } from "../../apps/web/src/state/state";

const program = process.env.BATTLECALC ?? "battlecalc";
const folder = mkdtempSync(join(tmpdir(), "battlecalc-web-"));

/** Writes a scratch file, and gives its path. */
export function write(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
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

const server = spawn(
  program,
  ["serve", "--port", "0", write("coin.yaml", coinRuleset), write("units.csv", units)],
  {
    stdio: ["ignore", "pipe", "inherit"],
  },
);
process.on("exit", () => server.kill());
export const address = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});

export async function stop(): Promise<void> {
  await browser.close();
  server.kill();
  rmSync(folder, { recursive: true });
}

// One tab serves every test, since a new one costs more than most tests do.
const tab = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
const faults: string[] = [];
tab.on("pageerror", (error) => faults.push(error.message));
tab.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
tab.on("request", (request) => {
  if (/^https?:/.test(request.url()) && !request.url().startsWith(address)) faults.push(request.url());
});

/** A test from a blank page. It fails too if the page throws, opens a dialog or loads from outside. */
export function pageTest(name: string, body: (page: Page) => Promise<void>) {
  test(name, async () => {
    await tab.goto("about:blank");
    await tab.setViewportSize({ width: 1100, height: 700 });
    await tab.emulateMedia({ colorScheme: "light" });
    try {
      await body(tab);
    } finally {
      assert.deepEqual([...new Set(faults.splice(0))], []);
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

export async function openGame(page: Page, game: string, work: Work = {}): Promise<void> {
  await page.goto(`${address}#${fragmentOf({ view: "fight", ruleset: game, work })}`);
  await shows(page, ".eyebrow", `· ${game}`);
}

export function field(page: Page, path: string) {
  return page.locator(`[name="${path}"]`).last();
}

/** Sets each field that these paths name, as a user would. */
export async function fill(page: Page, values: Record<string, string | number>): Promise<void> {
  for (const [path, value] of Object.entries(values)) {
    const control = field(page, path);
    if (!(await control.isVisible())) await page.getByText("More stats").first().click();
    if (await control.evaluate((element) => element.tagName === "SELECT"))
      await control.selectOption(String(value));
    else await control.fill(String(value));
  }
}

export function press(page: Page, label: string): Promise<void> {
  return page.getByRole("button", { name: label, exact: true }).click();
}

export async function downloaded(page: Page, label: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFileSync(await download.path(), "utf8");
}

export async function copied(page: Page, label: string, notice: string): Promise<string> {
  await press(page, label);
  await shows(page, ".notice", notice);
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function openFile(page: Page, label: string, path: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, label)]);
  await chooser.setFiles(path);
}

/** Each blow deals 25 give or take 15%, so four kill half the time and five always: 7 or 9 turns. */
export function knightAgainstOrc(page: Page, variance = "15%"): Promise<void> {
  const attacker = [{ name: "Knight", attack: "60", defence: "40", health: "120" }];
  const defender = [{ name: "Orc", attack: "55", defence: "35", health: "100" }];
  return openGame(page, "theresmore", { fight: { attacker, defender, rules: { variance }, simulation: {} } });
}
