import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { stateOf } from "../../apps/web/src/state/link";
import {
  address,
  battlecalc,
  copied,
  downloaded,
  field,
  fill,
  knightAgainstOrc,
  openFile,
  openGame,
  pageTest,
  press,
  shows,
  write,
} from "./harness";

export function keepingTests() {
  pageTest("a link holds the whole state, mistakes and all", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Sweep");
    await page.getByLabel("Axis 1: value").fill("50,85");
    await fill(page, { "attacker.name": "Рыцарь 🛡", "rules.min_damage": "oops" });
    const link = await copied(page, "Copy Link", "Link copied");

    await page.goto("about:blank");
    await page.goto(link);
    await shows(page, ".mistake", "oops");
    assert.equal(await page.getByLabel("Axis 1: value").inputValue(), "50,85");
    await fill(page, { "rules.min_damage": "" });
    await press(page, "Fight");
    await shows(page, ".headline", "Рыцарь 🛡 wins 100% of the time, in 8 turns");
  });

  pageTest("a reload loses nothing", async (page) => {
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Paladin" });
    await page.waitForURL((url) => stateOf(url.hash.slice(1)).work.fight?.attacker[0]?.name === "Paladin");
    await page.reload();
    await shows(page, ".headline", "Paladin");
  });

  // Each line of the file is a promise. Lines may be added, but never edited.
  pageTest("every frozen link still opens", async (page) => {
    for (const line of readFileSync("../../tests/web/frozen_links.jsonl", "utf8").trim().split("\n")) {
      const sample = JSON.parse(line) as { link: string; shows: string };
      await page.goto(address + sample.link);
      await shows(page, ".results", sample.shows);
    }
  });

  pageTest("a damaged or newer link says so, and the page still works", async (page) => {
    await page.goto(`${address}#v1.q1YqLi1KS0xO`);
    await shows(page, ".notice", "damaged");
    await shows(page, ".headline", "66.67%");
    await page.goto(`${address}#v2.q1YqLi1KS0xO`);
    await shows(page, ".notice", "newer");
  });

  pageTest("Copy Results copies the answer with its assumptions", async (page) => {
    await knightAgainstOrc(page);
    const text = await copied(page, "Copy Results", "Results copied");
    assert.match(text, /Knight wins 100%/);
    assert.match(text, /never rounded/);
    assert.match(text, /variance: 15%/);
  });

  pageTest("Reset brings back the example", async (page) => {
    await openGame(page, "theresmore");
    const example = await page.locator(".headline").innerText();
    await fill(page, { "attacker.attack": 9999 });
    await shows(page, ".headline", "100%");
    await press(page, "Reset");
    await shows(page, ".headline", example);
    assert.notEqual(await field(page, "attacker.attack").inputValue(), "9999");
  });

  pageTest("a saved scenario runs on the command line, and opens again", async (page) => {
    await knightAgainstOrc(page);
    const file = write("saved.yaml", await downloaded(page, "Save"));
    assert.match(battlecalc("run", file), /Knight wins 100% of the time, in 8 turns/);
    await openGame(page, "risk");
    await openFile(page, "Open", file);
    await shows(page, ".headline", "Knight wins 100% of the time, in 8 turns");
    await openFile(page, "Open", write("wrong.yaml", "ruleset: theresmore\nattacker:\n  atack: 1\n"));
    await shows(page, ".notice", "wrong.yaml, line 3");
  });

  pageTest("a chart downloads as SVG that stands alone, and the figures as CSV", async (page) => {
    await knightAgainstOrc(page);
    const svg = await downloaded(page, "Download chart: Outcome");
    assert.match(svg, /^<svg xmlns=.*Knight wins 100%/s);
    assert.doesNotMatch(svg, /="var\(/);
    assert.match(await downloaded(page, "CSV"), /^attacker_win,1/m);
  });
}
