import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { stateOf } from "../../apps/web/src/state/link";
import {
  address,
  answers,
  battlecalc,
  chooseGame,
  coinAddress,
  copied,
  downloaded,
  draft,
  field,
  fill,
  holds,
  knightAgainstOrc,
  openFile,
  openGame,
  pageTest,
  pick,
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

    await press(page, "Reset");
    await page.goto("about:blank");
    await page.goto(link);
    await shows(page, ".mistake", "oops");
    assert.equal(await page.getByLabel("Axis 1: value").inputValue(), "50,85");
    await fill(page, { "rules.min_damage": "" });
    await press(page, "Fight");
    await shows(page, ".headline", "Рыцарь 🛡 wins 100% of the time, in 8 turns");
  });

  pageTest("a roster outlasts a change of game and a reload", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Matrix");
    await openFile(
      page,
      "Open a roster",
      write("mine.csv", "name,attack,defence,health\nTroll,9,1,9\nImp,2,1,3\n"),
    );
    await answers(page, "Troll");
    await chooseGame(page, "risk");
    await page.reload();
    await chooseGame(page, "theresmore");
    await answers(page, "Troll");
  });

  pageTest("a later visit takes up the work, and can still undo it", async (page) => {
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Paladin" });
    await page.goto("about:blank");
    const later = await page.context().newPage();
    await later.goto(address);
    await answers(later, "Paladin wins");
    await press(later, "Undo");
    await answers(later, "Knight wins");
  });

  pageTest(
    "a reload keeps the newest edit, even if the browser has dropped the entry's state",
    async (page) => {
      await knightAgainstOrc(page);
      const older = page.url();
      await fill(page, { "attacker.name": "Paladin" });
      await page.waitForURL((url) => url.href !== older);
      await page.evaluate((url) => history.replaceState(null, "", url), older);
      await page.reload();
      await answers(page, "Paladin wins");
    },
  );

  pageTest("with storage refused, the page says so and the address keeps the work", async (page) => {
    await page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new Error("refused");
      };
    });
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Paladin" });
    await shows(page, ".warning", "not keeping your work");
    await page.waitForURL((url) => stateOf(url.hash.slice(1)).work.fight?.attacker[0]?.name === "Paladin");
    await page.reload();
    await answers(page, "Paladin");
  });

  pageTest(
    "Reset can be undone, Open starts another fight, and both leave Compare's loadouts alone",
    async (page) => {
      await knightAgainstOrc(page);
      await press(page, "Compare");
      await fill(page, { "attacker.name": "Paladin" });
      await page.getByLabel("Name of the loadout").first().fill("Greatsword");
      await press(page, "Reset");
      await answers(page, "Greatsword");
      const stats = "attack: 9, defence: 1, health: 9";
      await openFile(
        page,
        "Open",
        write("imps.yaml", `ruleset: theresmore\nattacker: {name: Imp, ${stats}}\ndefender: {${stats}}\n`),
      );
      await answers(page, "Imp wins");
      await page.goBack();
      await answers(page, "Greatsword");
      await press(page, "Undo");
      await holds(field(page, "attacker.name"), "Paladin");
      await answers(page, "Greatsword");
    },
  );

  pageTest("a unit of another kind keeps its count, wounds and walls", async (page) => {
    const giant = { unit: "giant", health: "9", defence_bonus: "walls" };
    await openGame(page, "polytopia-game", { fight: draft([{ unit: "archer" }], [giant]) });
    await pick(page.locator(".defender").getByLabel("Change unit"), "warrior");
    await answers(page, /warrior/i, ".headline");
    await holds(field(page, "defender.health"), "9");
    await holds(field(page, "defender.defence_bonus"), "walls");

    await openGame(page, "theresmore-game", {
      fight: draft([{ unit: "archer", count: "12" }], [{ unit: "bandit" }]),
    });
    await pick(page.locator(".attacker").getByLabel("Change unit"), "spearman");
    await holds(page.getByLabel("Spearman: Count"), "12");
  });

  pageTest("a link holds its chart's measure, and nothing of the other views", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Sweep");
    await page.getByLabel("Axis 1: value").fill("50,85");
    await press(page, "Compare");
    await page.getByLabel("Mechanics of games").check();
    await page.getByLabel("Metric to draw").selectOption("first_striker_wins");
    const link = await copied(page, "Copy Link", "Link copied");
    assert.equal(stateOf(new URL(link).hash.slice(1)).work.axes, undefined);
    await page.getByLabel("Metric to draw").selectOption("weaker_wins");
    await page.goto("about:blank");
    await page.goto(link);
    await holds(page.getByLabel("Metric to draw"), "first_striker_wins");
  });

  pageTest("the theme that release 0.1 stored still holds", async (page) => {
    await page.goto(address);
    await page.evaluate(() => localStorage.setItem("battlecalc-theme", "dark"));
    await page.reload();
    assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
  });

  // Each line of the file is a promise. Lines may be added, but never edited.
  pageTest("every frozen link still opens", async (page) => {
    const files = ["web/frozen_links.jsonl", "frozen/0.2/links.jsonl"];
    for (const line of files.flatMap((file) =>
      readFileSync(`../../tests/${file}`, "utf8").trim().split("\n"),
    )) {
      const sample = JSON.parse(line) as { link: string; shows: string };
      await page.goto(address + sample.link);
      await answers(page, sample.shows);
    }
  });

  pageTest("a damaged or newer link says so, and the page still works", async (page) => {
    await page.goto(`${coinAddress}#v1.q1YqLi1KS0xO`);
    await shows(page, ".notice", "damaged");
    await shows(page, ".headline", "66.67%");
    await page.goto(`${coinAddress}#v3.q1YqLi1KS0xO`);
    await shows(page, ".notice", "newer");
  });

  pageTest("Copy Results copies the answer with its assumptions", async (page) => {
    await knightAgainstOrc(page);
    const text = await copied(page, "Copy Results", "Results copied");
    assert.doesNotMatch(text, /One fight, with seed/);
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
    await openFile(page, "Open", file);
    await page.locator(".notice").waitFor({ state: "detached" });
  });

  pageTest("a chart downloads as SVG that stands alone, and the figures as CSV", async (page) => {
    await knightAgainstOrc(page);
    const svg = await downloaded(page, "Download chart: Outcome");
    assert.match(svg, /^<svg xmlns=.*Knight wins 100%/s);
    assert.doesNotMatch(svg, /="var\(/);
    assert.match(await downloaded(page, "CSV"), /^attacker_win,1/m);
  });
}
