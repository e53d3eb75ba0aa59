import assert from "node:assert/strict";

import type { Catalogue } from "../../apps/web/src/api/types";
import { fragmentOf } from "../../apps/web/src/state/link";
import {
  address,
  copied,
  downloaded,
  draft,
  openReport,
  openState,
  openSure,
  sureRuleset,
  withRoster,
  answers,
  field,
  fill,
  holds,
  knightAgainstOrc,
  openFile,
  openGame,
  pageTest,
  pick,
  press,
  serve,
  shows,
  write,
} from "./harness";

export function truthTests() {
  pageTest("the sample fight starts at full health, whatever works the fight out", async (page) => {
    const stack = {
      creatures: "8",
      hit_points: "10",
      attack: "6",
      defence: "5",
      min_damage: "2",
      max_damage: "4",
      speed: "5",
    };
    for (const [game, attacker, defender, starts] of [
      ["polytopia-game", { unit: "warrior" }, { unit: "giant" }, [10, 40]],
      ["heroes3", stack, { ...stack, creatures: "3" }, [80, 30]],
      // Health is the army's defence in all.
      [
        "theresmore-game",
        { name: "A", count: "28", attack: "5", defence: "3" },
        { name: "B", count: "20", attack: "4", defence: "4" },
        [84, 80],
      ],
    ] as const) {
      await openGame(page, game, { fight: draft([attacker], [defender]) });
      await shows(page, ".fighters", new RegExp(starts.map((health) => `${health} / ${health}`).join(".*")));
    }
  });

  pageTest(
    "Equal cost leads with the underpriced unit, and its downloads are what is on show",
    async (page) => {
      const units = "name,health,attack,cost\nKnight,10,4,60\nImp,4,2,5\nOgre,12,3,40\n";
      await openState(page, {
        view: "matrix",
        ruleset: null,
        source: sureRuleset,
        ...withRoster(units, { matrix: "budget" }),
      });
      await answers(page, /^The most underpriced is Imp/, "> :first-child .headline");
      await shows(page, "figcaption", "Cost against fair cost");
      await shows(page, ".glossary", /Fair cost.*break even/);
      const shown = await page.locator(".results tbody td:first-child").allInnerTexts();
      assert.deepEqual([shown[0], shown[2]], ["#1 · Imp", "#3 · Knight"]);

      const asked: string[] = [];
      page.on("request", (request) => asked.push(request.url()));
      const rows = (await downloaded(page, "Ranking CSV")).trim().split("\n").slice(1);
      assert.deepEqual(
        rows.map((row) => `#${row.split(",", 2).join(" · ")}`),
        shown,
      );
      assert.match(await copied(page, "Copy Results", "Results copied"), /^The most underpriced is Imp/);
      assert.deepEqual(await (await openReport(page)).locator("tbody td:first-child").allInnerTexts(), shown);
      assert.deepEqual(
        asked.filter((url) => url.includes("matrix")),
        [],
      );
    },
  );

  pageTest("a long question shows how far it has come, and can be stopped", async (page) => {
    const fight = {
      ...draft([{ armies: "30" }], [{ armies: "30" }]),
      simulation: { method: "simulate", trials: "300000" },
    };
    const axes = [{ path: "attacker.armies", value: "1..100" }];
    await page.goto(`${address}#${fragmentOf({ view: "sweep", ruleset: "risk", work: { fight, axes } })}`);
    await page.waitForFunction(() => (document.querySelector("progress")?.value ?? 0) > 0);
    await press(page, "Stop");
    await shows(page, ".problems", "Stopped");
  });

  pageTest("units with no name, and one that both sides have, are told apart", async (page) => {
    const unit = { health: "10", attack: "3" };
    await openSure(page, "fight", draft([unit, unit], [unit]));
    assert.deepEqual(await page.locator(".entries tbody th").allTextContents(), [
      "Unit 1Attacker",
      "Unit 2Attacker",
      "Unit 1Defender",
    ]);
    const side = [{ unit: "goblin" }, { unit: "ogre" }];
    const axes = ["attacker", "defender"].map((each) => ({ path: `${each}.1.count`, value: "1,2" }));
    await openSure(page, "sweep", draft(side, side), { axes });
    await answers(page, "Attacker's Goblin countDefender's Goblin count", "thead");
  });

  pageTest(
    "a decimal comma gets advice to write a point, and a message calls a field by its label",
    async (page) => {
      await knightAgainstOrc(page);
      await fill(page, { "rules.variance": "0,15", "attacker.attack": "7,5", "rules.min_damage": "-1" });
      await shows(page, '.control:has([name="rules.variance"]) .mistake', "write '0.15'");
      await shows(page, '.control:has([name="attacker.attack"]) .mistake', "write '7.5'");
      await shows(page, '.control:has([name="rules.min_damage"]) .mistake', /^Min damage must/);
    },
  );

  pageTest(
    "a field with a mistake stays when a later choice would hide it, until it is mended",
    async (page) => {
      await openGame(page, "cursebreaker");
      await page.locator(".attacker").getByRole("button", { name: "Add a unit" }).click();
      await fill(page, { "attacker.1.swordsmanship": "lots", "attacker.1.style": "ranged" });
      await shows(page, '.control:has([name="attacker.1.swordsmanship"]) .mistake', "lots");
      await field(page, "attacker.1.swordsmanship").selectText();
      await page.keyboard.type("4");
      await answers(page, /./);
      await page.keyboard.type("0");
      await holds(field(page, "attacker.1.swordsmanship"), "40");
    },
  );

  pageTest("Mechanics puts every game in a player's words", async (page) => {
    const { rulesets } = (await (await fetch(`${address}api/rulesets`)).json()) as Catalogue;
    const games = rulesets.map(({ name }) => name).filter((name) => name !== "theresmore");
    const fight = {
      ...draft(
        [{ attack: "60", defence: "40", health: "120" }],
        [{ attack: "60", defence: "40", health: "120" }],
      ),
      simulation: { trials: "100" },
    };
    await openState(page, {
      view: "compare",
      ruleset: "theresmore",
      work: { fight, compare: "mechanics", games },
    });
    const words = await page.locator(".results").innerText();
    assert.deepEqual(words.match(/.*(when true|\w_\w|\bself\.\w|battlecalc|--\w|==).*/g), null);
  });

  pageTest("Compare names the winner, among loadouts that swap gear", async (page) => {
    const weapon = (name: string, value: string) => ({
      name,
      slot: "hand",
      cost: "",
      effects: [{ stat: "attack", how: "add" as const, value }],
    });
    const items = [weapon("Dagger", "2"), weapon("Axe", "8"), weapon("Stick", "0")];
    await openSure(page, "compare", {
      ...draft([{ unit: "knight", gear: "Dagger" }], [{ unit: "ogre" }]),
      items,
    });
    // Every weapon wins. The axe takes one blow, the dagger two and the stick three.
    await answers(page, /^Axe is best\..* 1, against 2 for Current/, ".headline");
    await pick(page.getByLabel("Gear for Axe"), "stick");
    await answers(page, /^Current is best/, ".headline");
  });

  pageTest("a game's own figures stand beside the odds, and each card names a matchup", async (page) => {
    await page.goto(address);
    await shows(page, ".matchup", "Archer v Warrior");
    assert.doesNotMatch(
      (await page.locator(".matchup").allInnerTexts()).join(),
      /\d+ (attack|health|creatures)/,
    );
    await press(page, "Twilight Imperium");
    // The headline has the cost lost, so the figures need not repeat it.
    await answers(page, /loses [\d.]+ resources/, ".answer");
    await answers(page, /cost left/i, ".answer .figures");
  });

  pageTest("a sheet's unknown column and left-out row are noted", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Matrix");
    const sheet = "name,attack,defence,health,colour\nTroll,9,1,9,green\nBosses,,,,\nImp,2,1,3,red\n";
    await openFile(page, "Open a roster", write("mine.csv", sheet));
    await shows(page, ".controls .warning", "colour");
    await shows(page, ".controls .warning", /left out|Bosses/);
    await press(page, "Fight");
    await pick(page.getByLabel("Find the defender"), "tro");
    await answers(page, "Knight v Troll");
  });

  pageTest("a huge number is marked at its field", async (page) => {
    await knightAgainstOrc(page);
    await page.getByLabel("Simulated").check();
    await fill(page, { "attacker.attack": 1, "defender.attack": 1, "attacker.health": "1e11" });
    for (const huge of ["1e11", "1e15", "1e400"]) {
      await fill(page, { "defender.health": huge });
      await page.locator(".results.stale[aria-busy=false]").waitFor();
      await shows(page, '.control:has([name="defender.health"][aria-invalid=true]) .mistake', /limit|finite/);
    }
  });

  pageTest("part of a name takes the best match, and an army keeps its name", async (page) => {
    await openGame(page, "theresmore-game");
    const unit = page.locator(".attacker").getByLabel("Change unit").first();
    await unit.click();
    await page.keyboard.type("warr");
    await page.keyboard.press("Enter");
    await holds(unit, "Warrior");
    await page.keyboard.type("spear");
    await page.keyboard.press("Enter");
    await holds(unit, "Spearman");
    // The army has those two already, and may list a unit only once.
    await pick(unit, "archer");
    await pick(page.getByLabel("Choose a whole side"), "ancient hide");
    await page.reload();
    await holds(page.getByLabel("Choose a whole side"), "Ancient hideout");
    await press(page, "Matrix");
    await answers(page, "Cave bats", "td");
  });

  pageTest("on a phone, the bar says when the answer is out of date", async (page) => {
    await page.setViewportSize({ width: 390, height: 740 });
    await knightAgainstOrc(page);
    await fill(page, { "attacker.attack": "x" });
    await shows(page, ".glance", "out of date");
    await fill(page, { "attacker.attack": "60" });
    await shows(page, ".glance", "Knight wins");
  });

  pageTest("when the server is back, Try again answers", async (page) => {
    const first = await serve("--ruleset", "theresmore");
    await page.goto(first.url);
    await answers(page, /./);
    await first.end();
    await fill(page, { "attacker.name": "Patient" });
    await shows(page, ".problems", "does not answer");
    assert.equal(await field(page, "attacker.name").getAttribute("aria-invalid"), null);
    await serve("--port", new URL(first.url).port);
    await press(page, "Try again");
    await answers(page, "Patient");
    assert.equal(await page.locator(".problems").count(), 0);
  });

  pageTest("on a phone, no figure, choice or chart's label is cut off", async (page) => {
    await page.setViewportSize({ width: 375, height: 740 });
    const whole = async (text: string) => {
      await answers(page, text);
      const clipped = await page
        .locator(".scroll, .chips")
        .evaluateAll((boxes) =>
          boxes
            .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
            .map((box) => box.textContent),
        );
      assert.deepEqual(clipped, []);
      assert.doesNotMatch((await page.locator(".plot").allTextContents()).join(), /…/);
    };
    await openGame(page, "cursebreaker");
    await whole("Sustained kills");
    await press(page, "Compare");
    await whole("More melee protection");
    await page.getByLabel("Mechanics of games").check();
    await whole("Mirror matches");
  });

  pageTest("the blow-by-blow table fits a phone", async (page) => {
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Sir Bedivere", "defender.name": "Thunderlizard" });
    await page.getByText("Blow by blow").click();
    await answers(page, "Thunderlizard hits", ".sample table");
    for (const width of [320, 375, 430]) {
      await page.setViewportSize({ width, height: 740 });
      const spare = await page
        .locator(".sample .scroll")
        .evaluate((box) => box.clientWidth - box.scrollWidth);
      assert.equal(spare, 0, `${width} px`);
    }
  });
}
