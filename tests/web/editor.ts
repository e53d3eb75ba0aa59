import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Page } from "playwright-core";

import {
  address,
  answers,
  battlecalc,
  chooseGame,
  coinRuleset,
  downloaded,
  field,
  fill,
  holds,
  openFile,
  openGame,
  openState,
  pageTest,
  press,
  shows,
  write,
  writeRuleset,
} from "./harness";

const openEditor = (page: Page, source: string) =>
  openState(page, { view: "ruleset", ruleset: null, source, work: {} });

export function editorTests() {
  pageTest("a mistake shows at its line, wherever that moves", async (page) => {
    await openEditor(page, coinRuleset);
    const wrong = coinRuleset.replace("self.aim", "self.aym");
    await writeRuleset(page, wrong);
    await shows(page, ".wrong-line", "hit: chance(self.aym)");
    await shows(page, ".code .mistake", "did you mean");
    // The same mistake at the same place, in a text that is replaced whole.
    await writeRuleset(page, `${wrong}# The end\n`);
    await page.locator(".results[aria-busy=false]").waitFor();
    await shows(page, ".wrong-line", "hit: chance(self.aym)");
    await writeRuleset(page, `# é\n\n${wrong.replace("hit: ", "hit: >-\n  ")}`);
    await shows(page, ".wrong-line", /^ +chance\(self.aym\)/);
    await writeRuleset(page, coinRuleset);
    await answers(page, "66.67%");
    assert.equal(await page.locator(".wrong-line").count(), 0);
  });

  pageTest(
    "a ruleset and its edited fight outlast a reload, and edits to the example reach the form",
    async (page) => {
      await openEditor(page, coinRuleset.replace("coin", "penny"));
      await fill(page, { "attacker.name": "Heads", "attacker.health": 2 });
      await page.reload();
      await answers(page, /Heads.*penny/, ".eyebrow");
      await writeRuleset(page, coinRuleset.replace("50%", "[25%, 75%]"));
      await holds(field(page, "defender.aim"), "75%");
      await holds(field(page, "attacker.health"), "2");
    },
  );

  pageTest("the ruleset's checks are run, and one that fails is marked but stops nothing", async (page) => {
    await openEditor(page, `${coinRuleset}checks:\n  - expect: {attacker_hit_chance: 50%}\n`);
    await shows(page, ".checks", "Its check passes");
    await writeRuleset(page, `${coinRuleset}checks:\n  - expect: {attacker_hit_chance: 60%}\n`);
    await shows(page, ".wrong-line", "60%");
    await shows(page, ".checks", "check failed");
    await answers(page, "66.67%");
  });

  pageTest("an unedited variant of each game gives that game's answer", async (page) => {
    await openEditor(page, coinRuleset);
    const options = await page.getByLabel("Start from").locator("option").all();
    const games = await Promise.all(options.slice(2).map((option) => option.getAttribute("value")));
    assert.ok(games.includes("polytopia") && games.includes("cursebreaker"));
    for (const game of games) {
      await chooseGame(page, game ?? "");
      await shows(page, ".editor h2", "The game's rules");
      await answers(page, /./, ".headline");
      const headline = await page.locator(".headline").innerText();
      await chooseGame(page, "");
      await page.getByLabel("Start from").selectOption(game);
      await shows(page, ".cm-content", `extends: ${game ?? ""}`);
      await answers(page, headline, ".headline");
    }
  });

  pageTest("Start from can be undone", async (page) => {
    await openEditor(page, coinRuleset);
    await fill(page, { "attacker.name": "Heads" });
    await page.getByLabel("Start from").selectOption("risk");
    await shows(page, ".cm-content", "extends: risk");
    await press(page, "Undo");
    await shows(page, ".cm-content", "Whoever lands a blow");
    await answers(page, "Heads wins 66.67%");
  });

  pageTest("a saved scenario holds its ruleset, and each opens with its comments", async (page) => {
    const text = `# At the head\n\n${coinRuleset}\n# At the foot\n`;
    await openEditor(page, text);
    const scenario = write("inline.yaml", await downloaded(page, "Save"));
    assert.match(battlecalc("run", scenario), /66\.67%/);
    for (const file of [scenario, write("coin-again.yaml", text)]) {
      await page.getByLabel("Start from").selectOption("risk");
      await answers(page, /risk/i, ".eyebrow");
      await openFile(page, "Open", file);
      await answers(page, "66.67%");
      await press(page, "Ruleset");
      assert.equal(await downloaded(page, "Save ruleset"), text);
    }
  });

  pageTest("a built-in game shows its YAML, or its rules in words, and can be copied", async (page) => {
    await openGame(page, "polytopia");
    await press(page, "Ruleset");
    await shows(page, ".mechanics", "Every attack lands");
    await chooseGame(page, "risk");
    await shows(page, ".cm-content", "name: risk");
    await press(page, "Edit a copy");
    assert.equal(
      await downloaded(page, "Save ruleset"),
      readFileSync("../../rulesets/risk/risk.yaml", "utf8"),
    );
  });

  pageTest("stats, functions and keys are completed, and the manual is a click away", async (page) => {
    await page.goto(address);
    await press(page, "Your own game");
    await writeRuleset(page, `${coinRuleset}let:\n  edge: `);
    for (const [typed, offered] of [
      ["self.ai", /^aim/],
      [" + cla", /^clamp\(x, low, high\)/],
      [" + count_", /^count_of/],
      ["\nsched", /^schedule/],
    ] as const) {
      await page.keyboard.type(typed);
      await shows(page, ".cm-tooltip-autocomplete li", offered);
      await page.keyboard.press("Escape");
    }
    await press(page, "Reference");
    await shows(page, ".manual table", "highest(2d20)");
    await page.keyboard.press("Escape");
    await press(page, "Recipes");
    await shows(page, ".manual h1", /recipes/i);
  });
}
