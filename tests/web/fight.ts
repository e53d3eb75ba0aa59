import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  answers,
  coinAddress,
  field,
  fill,
  holds,
  hostileName,
  knightAgainstOrc,
  openGame,
  openReport,
  pageTest,
  press,
  shows,
} from "./harness";

export function fightTests() {
  pageTest("theresmore: the Knight beats the Orc in 8 turns with 67.5 health left", async (page) => {
    await openGame(page, "theresmore");
    await fill(page, {
      "attacker.name": "Knight",
      "attacker.attack": 60,
      "attacker.defence": 40,
      "attacker.health": 120,
    });
    await fill(page, {
      "defender.name": "Orc",
      "defender.attack": 55,
      "defender.defence": 35,
      "defender.health": 100,
    });
    await fill(page, { "rules.variance": "15%" });
    await shows(page, ".headline", "Knight wins 100% of the time, in 8 turns");
    await shows(page, ".answer tr", "67.5");
    await shows(page, ".workings", /60.*35.*25/);
    await page.getByText("Blow by blow").click();
    await shows(page, ".sample table", "Knight hits");
    await page.locator(".wide [aria-label=rect] rect").first().hover();
    await shows(page, "[aria-label=tip]", "7 turns: 50%");
  });

  pageTest("polytopia: the Archer beats the Warrior 58.98% of the time", async (page) => {
    await openGame(page, "polytopia");
    await fill(page, {
      "attacker.name": "Archer",
      "attacker.attack": 3,
      "attacker.defence": 1,
      "attacker.health": 5,
    });
    await fill(page, {
      "defender.attack": 3,
      "defender.defence": 2,
      "defender.health": 5,
      "defender.stars": 0,
    });
    await fill(page, { "attacker.stars": 10, "rules.terrain": "none", "rules.variance": "10%" });
    await shows(page, ".headline", "Archer wins 58.98%");
    await shows(page, ".verdict", /support/i);
  });

  pageTest(
    "cursebreaker: the first reference case takes 33.69 seconds, and only its styles' fields show",
    async (page) => {
      const [line = ""] = readFileSync("../../tests/cases/cursebreaker.jsonl", "utf8").split("\n");
      const { scenario } = JSON.parse(line) as { scenario: Record<string, Record<string, string | number>> };
      await openGame(page, "cursebreaker");
      for (const side of ["attacker", "defender"]) {
        const stats = { critical_strike: 0, ...scenario[side] };
        await fill(
          page,
          Object.fromEntries(Object.entries(stats).map(([name, value]) => [`${side}.${name}`, value])),
        );
      }
      await answers(page, /seconds.*33\.69|33\.69 seconds/, ".answer");
      // A kill takes the fight and one more interval.
      const hourly = 3600 / (33.69 + Number(scenario.attacker?.interval));
      await answers(page, new RegExp(`kills.* ${Math.floor(hourly)}\\.`, "i"), ".headline");
      await answers(page, "Survival", ".figures");
      assert.equal(await field(page, "attacker.archery").count(), 0);
      await fill(page, { "attacker.style": "ranged", "attacker.archery": 40 });
      assert.equal(await field(page, "attacker.swordsmanship").count(), 0);
      await field(page, "defender.ranged_protection").waitFor();
    },
  );

  pageTest("a served ruleset and roster get the whole page, with names as text", async (page) => {
    await page.goto(coinAddress);
    await shows(page, ".headline", "66.67%");
    await shows(page, ".label", "The chance that a blow lands");
    await page.getByLabel("Find the attacker").fill("epe");
    await page.keyboard.press("Enter");
    await page.getByLabel("Find the defender").fill("script");
    await page.getByRole("option", { name: hostileName }).click();
    // 0.75 / (0.75 + 0.5 - 0.375)
    await shows(page, ".headline", "Épéiste wins 85.71%");
    await shows(page, ".eyebrow", hostileName);
    assert.equal(await page.locator("img").count(), 0);
  });

  pageTest("a mistake shows beside its field, and what was typed stays", async (page) => {
    await knightAgainstOrc(page);
    await fill(page, { "rules.variance": "15" });
    await shows(page, '.control:has([name="rules.variance"]) .mistake', "15%");
    assert.equal(await field(page, "rules.variance").inputValue(), "15");
    assert.equal(await field(page, "rules.variance").getAttribute("aria-invalid"), "true");
    await fill(page, { "rules.variance": "0" });
    await shows(page, ".headline", "7 turns");
    assert.equal(await page.locator(".mistake, .problems").count(), 0);
  });

  pageTest("a late reply never overwrites a newer one", async (page) => {
    await knightAgainstOrc(page);
    // This holds the next reply back even if its request is called off.
    await page.evaluate(() => {
      const usual = fetch;
      window.fetch = async (input, init) => {
        window.fetch = usual;
        const response = await usual(input, { ...init, signal: null });
        const reply = await response.text();
        document.title = "held";
        await new Promise((release) => addEventListener("release", release));
        return Object.assign(response, { text: () => Promise.resolve(reply) });
      };
    });
    await fill(page, { "attacker.name": "Older" });
    await page.waitForFunction(() => document.title === "held");
    await fill(page, { "attacker.name": "Newer" });
    await shows(page, ".headline", "Newer");
    await page.evaluate(() => {
      dispatchEvent(new Event("release"));
      return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    });
    assert.match(await page.locator(".headline").innerText(), /Newer/);
  });

  pageTest("sides swap, arrow keys step a number, and the method can be sampling", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Swap sides");
    await shows(page, ".eyebrow", "Orc v Knight");
    await field(page, "attacker.attack").press("ArrowUp");
    assert.equal(await field(page, "attacker.attack").inputValue(), "56");
    await page.getByLabel("Simulated").check();
    await fill(page, { "simulation.trials": 500, "simulation.seed": 7 });
    await shows(page, ".assumptions", "500 trials with seed 7");
  });

  pageTest("a side of several units is edited and planned", async (page) => {
    await openGame(page, "polytopia-game");
    const attacker = page.locator(".army.attacker");
    await press(page, "Remove Archer");
    await press(page, "Remove Catapult");
    await fill(page, { "defender.health": "", "defender.defence_bonus": "none" });
    await field(page, "attacker.1.veteran").uncheck();
    for (const picker of await page.getByLabel("Change unit").all()) {
      await picker.fill("warrior");
      await picker.press("Enter");
    }
    await shows(page, ".headline", /survives on 5/);
    await page.getByLabel("Add a unit").fill("catapult");
    await page.keyboard.press("Enter");
    // The catapult kills alone, and takes no harm.
    await page.getByRole("radio", { name: "Plan" }).check();
    await shows(page, "[aria-label=Plan]", "May stay home: Warrior");
    await shows(await openReport(page), ".order", "Catapult");
    await press(page, "Use this plan");
    await holds(attacker.getByLabel("Change unit"), "Catapult");
    await shows(page, ".home", "Warrior");
    await press(page, "Undo");
    await shows(page, "[aria-label=Plan]", "May stay home: Warrior");
    assert.equal(await attacker.locator(".unit").count(), 2);
  });
}
