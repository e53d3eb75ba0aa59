import assert from "node:assert/strict";

import { address, knightAgainstOrc, openGame, pageTest, press, shows } from "./harness";

export function viewTests() {
  pageTest("Compare sets loadouts side by side, and then games", async (page) => {
    await knightAgainstOrc(page, "0");
    await press(page, "Compare");
    await page.getByLabel("Measure").selectOption("duration");
    await page.getByLabel("More attack: value").fill("85");
    // Two blows of 50 take 3 turns, where four of 25 take 7.
    await shows(page, ".changes td", /^3\s−4$/);
    await page.getByLabel("More attack: value").fill("much");
    await shows(page, ".loadout .mistake", "much");
    await page.getByLabel("Mechanics of games").check();
    await page.getByLabel("polytopia", { exact: true }).check();
    await shows(page, ".results th", "polytopia");
  });

  pageTest("Sweep draws lines and a heat map with tooltips, and finds a target", async (page) => {
    await knightAgainstOrc(page, "0");
    await press(page, "Sweep");
    await page.getByLabel("Measure").selectOption("duration");
    await page.getByLabel("Axis 1: value").fill("55,80");
    await page.getByLabel("Axis 2: value").fill("30,35");
    // 100 health falls to 4, 2, 5 and 3 blows.
    await shows(page, ".plot [aria-label=text]", /^7935$/);
    assert.equal(await page.locator(".plot [aria-label=line] path").count(), 2);
    await page.locator(".plot [aria-label=cell] > *").last().hover({ force: true });
    await shows(page, "[aria-label=tip]", /80.*35.*: 5/);
    await page.getByLabel("Axis 2: value").fill("30..lots");
    await shows(page, '.change:has([aria-label="Axis 2: value"]) .mistake', "lots");
    await page.getByLabel("Solve").check();
    await page.getByLabel("Target: value").fill("duration<=3");
    await shows(page, ".answer h2", "85");
  });

  pageTest("Matrix plays a roster against itself and ranks it", async (page) => {
    await page.goto(address);
    await press(page, "Matrix");
    await shows(page, ".results tbody tr:first-child", "Épéiste");
    assert.equal(await page.locator(".plot [aria-label=cell] > *").count(), 9);
    // The Novice's mirror match: 0.25 / (0.5 - 0.0625).
    await shows(page, ".plot [aria-label=text] text", "57%");
  });

  pageTest("every game opens on a working example", async (page) => {
    await openGame(page, "coin");
    const games = page.getByLabel("Game", { exact: true });
    for (const game of (await games.locator("option").allInnerTexts()).slice(0, -1)) {
      await games.selectOption(game);
      await shows(page, ".eyebrow", `· ${game}`);
    }
  });

  pageTest("on a phone in the dark, no view is wider than the screen", async (page) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    await openGame(page, "polytopia");
    for (const view of ["Fight", "Compare", "Sweep", "Matrix", "Ruleset"]) {
      await press(page, view);
      await page.locator(".results[aria-busy=false] .plot svg").first().waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
    }
    assert.equal(
      await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
      "rgb(15, 18, 24)",
    );
  });
}
