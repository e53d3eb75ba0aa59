import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Page } from "playwright-core";

import {
  address,
  answers,
  chooseFrom,
  chooseGame,
  downloaded,
  editorText,
  field,
  fill,
  holds,
  newTab,
  openKept,
  pageTest,
  press,
  shows,
} from "./harness";

/** Release 0.2 wrote this file's values. They may be added to, but never edited. */
const stored = JSON.parse(readFileSync("../../tests/web/frozen_storage.json", "utf8")) as Record<
  "local" | "session",
  Record<string, string>
>;

async function asOldRelease(page: Page, local: object, session: object = {}): Promise<void> {
  await page.goto(`${address}api/rulesets`);
  await page.evaluate(
    (all) => {
      Object.assign(localStorage, all.local);
      Object.assign(sessionStorage, all.session);
    },
    { local, session },
  );
  await page.goto(address);
}

export function upgradeTests() {
  pageTest("all that release 0.2 stored is carried over, once", async (page) => {
    await asOldRelease(page, stored.local);
    await answers(page, "Heads wins 66.67%");
    assert.match(await editorText(page), /^version: 1\nname: coin\n# Whoever lands a blow/);
    // Its undo history held the only copy of an earlier game.
    await press(page, "Undo");
    await press(page, "Undo");
    await shows(page, ".cm-content", "Sure Blows");
    await press(page, "Redo");
    await press(page, "Redo");
    await answers(page, "Heads wins 66.67%");

    await chooseGame(page, "theresmore");
    await press(page, "Compare");
    await answers(page, "Greatsword");
    await press(page, "Matrix");
    // Its roster has a column that is a slip for a stat, which only version 1 lets pass.
    await answers(page, "Troll");
    await press(page, "Fight");
    await answers(page, "Paladin v Troll");

    await fill(page, { "attacker.name": "Templar" });
    const later = await newTab(page);
    await answers(later, "Templar v Troll");
    await press(later, "battlecalc: all games");
    assert.equal(await later.getByRole("region", { name: "Your fights" }).locator("li").count(), 3);
  });

  pageTest("an old fleet still takes its losses as listed, and is saved so", async (page) => {
    await asOldRelease(page, stored.local);
    await chooseGame(page, "twilight-imperium");
    await press(page, "Fight");
    await answers(page, "95.93%");
    await holds(field(page, "rules.losses"), "listed");
    assert.match(await downloaded(page, "Save"), /^version: 2\n.*losses: listed/s);
    await chooseFrom(page, "Your fights", "Start a new fight");
    await holds(field(page, "rules.losses"), "cheapest");
  });

  pageTest("work that only one old tab held is carried over beside what was stored for all", async (page) => {
    await asOldRelease(page, stored.local, stored.session);
    await answers(page, "Stranger wins");
    await openKept(page, "Your fights", "Paladin v Troll");
    await answers(page, "Paladin v Troll");
  });
}
