// What must work in every browser, and wherever the page is hosted. These need no files from a server.

import assert from "node:assert/strict";

import {
  address,
  answers,
  chooseGame,
  coinRuleset,
  downloaded,
  draft,
  field,
  fill,
  holds,
  knightAgainstOrc,
  openFile,
  openReport,
  openSure,
  pageTest,
  pick,
  press,
  shows,
  write,
  writeRuleset,
} from "./harness";

export function mainPathTests() {
  pageTest("a first visit opens on the games, and one of them on its answer", async (page) => {
    await page.goto(address);
    await page.getByRole("button", { name: /^Risk/ }).click();
    await answers(page, /\d% of the time/, ".headline");
    await page.locator(".plot svg rect").first().waitFor();
    await page.evaluate(() => history.back());
    await shows(page, ".games", "Your own game");
  });

  pageTest(
    "an edit outlasts a reload at once, a change of game and Back, and can be undone",
    async (page) => {
      await knightAgainstOrc(page);
      await answers(page, "Knight wins 100% of the time, in 8 turns");
      await fill(page, { "attacker.name": "Paladin" });
      await page.reload();
      await answers(page, "Paladin wins");
      await chooseGame(page, "risk");
      await press(page, "Sweep");
      await page.reload();
      await answers(page, /./, "table");
      await page.evaluate(() => history.back());
      await answers(page, "Risk", ".eyebrow");
      await page.evaluate(() => history.back());
      await answers(page, "Paladin wins");
      await field(page, "attacker.attack").press("ControlOrMeta+z");
      await holds(field(page, "attacker.name"), "Knight");
      await press(page, "Redo");
      await answers(page, "Paladin wins");
    },
  );

  pageTest("Compare, Sweep and Matrix each answer", async (page) => {
    await knightAgainstOrc(page, "0");
    await press(page, "Compare");
    await page.getByLabel("Measure").selectOption("duration");
    await page.getByLabel("More attack: value").fill("85");
    // Two blows of 50 take 3 turns, where four of 25 take 7.
    await answers(page, /^3\s-4$/, ".changes td");
    await press(page, "Sweep");
    await page.getByLabel("Axis 1: value").fill("55,80");
    await page.getByLabel("Axis 2: value").fill("30,35");
    // 100 health falls to 4, 2, 5 and 3 blows.
    await answers(page, /^7935$/, ".plot [aria-label=text]");
    await press(page, "Matrix");
    await answers(page, "Orc", "tbody");
  });

  pageTest("a battle is built from a roster, and its Report opens", async (page) => {
    await openSure(page, "fight", draft([{ unit: "knight" }], [{ unit: "goblin" }]));
    await pick(page.locator(".defender").getByLabel("Add a unit"), "2 gob");
    // The knight fells one goblin a round, and takes 2 + 1 from the others.
    await answers(page, "wins 100% of the time, in 3 rounds");
    await answers(page, /^Knight100%127$/, ".entries tr");
    const report = await openReport(page);
    await shows(report, ".eyebrow", "Sure Blows");
    await shows(report, ".entries", "Goblin ×3");
  });

  pageTest("a ruleset is written, saved with its fight, and opened again", async (page) => {
    await page.goto(address);
    await press(page, "Your own game");
    await answers(page, "my-game", ".eyebrow");
    await writeRuleset(page, coinRuleset.replace("self.aim", "self.aim / 2"));
    // 0.25 / (0.5 - 0.0625)
    await answers(page, "57.14%", ".headline");
    const saved = await downloaded(page, "Save");
    assert.match(saved, /# Whoever lands a blow first wins/);
    await writeRuleset(page, coinRuleset.replace("self.aim", "self.aym"));
    await shows(page, ".wrong-line", "self.aym");
    await openFile(page, "Open", write("saved.yaml", saved));
    await answers(page, "57.14%", ".headline");
  });
}
