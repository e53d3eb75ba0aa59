import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Catalogue } from "../../apps/web/src/api/types";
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
  openEditor,
  openState,
  draft,
  pick,
  chooseFrom,
  mistakeAt,
  pageTest,
  press,
  shows,
  write,
  writeRuleset,
} from "./harness";

export function editorTests() {
  pageTest("a mistake shows at its line, wherever that moves", async (page) => {
    await openEditor(page, coinRuleset);
    const wrong = coinRuleset.replace("self.aim", "self.aym");
    await writeRuleset(page, wrong);
    assert.match(await mistakeAt(page, "hit: chance(self.aym)"), /did you mean/);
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

  pageTest(
    "an unedited variant or copy of each game gives that game's answer, units and fight",
    async (page) => {
      const { rulesets } = (await (await fetch(`${address}api/rulesets`)).json()) as Catalogue;
      assert.ok(rulesets.length >= 13);
      for (const { name } of rulesets.filter(({ duel }) => duel)) {
        await openState(page, { view: "ruleset", ruleset: name, work: {} });
        await shows(page, ".editor h2", "The game's rules");
        await answers(page, /./, ".headline");
        const before = await page.locator(".headline, .entries").allInnerTexts();
        const isYaml = (await page.locator(".code").count()) > 0;
        await press(page, isYaml ? "Edit a copy" : "Make a variant");
        await shows(page, ".checks", /pass|no checks/);
        await answers(page, before[0] ?? "?", ".headline");
        assert.deepEqual(await page.locator(".headline, .entries").allInnerTexts(), before, name);
      }
    },
  );

  pageTest("a copy keeps the fight that was set up, and its example keeps its units", async (page) => {
    await openGame(page, "axis-and-allies", { fight: draft([{ unit: "tank" }], [{ unit: "infantry" }]) });
    await press(page, "Ruleset");
    await press(page, "Edit a copy");
    await shows(page, ".editor h2", "Your own game");
    // The tank hits on 3 in 6 and the infantry on 2, so it is left alone 1/3 of the time in the 2/3 that decide.
    await answers(page, /50%/, ".headline");
    await pick(page.locator(".defender").getByLabel("Add a unit"), "bomber");
    await answers(page, "Bomber", ".entries");
    await press(page, "Reset");
    await answers(page, "Artillery ×2", ".entries");
  });

  pageTest("a game of several files is opened whole", async (page) => {
    await openEditor(page, coinRuleset);
    const files = {
      "aims.csv": "kind,fire,water\nfire,0.5,0.25\nwater,0.75,0.5\n",
      "blows.yaml":
        "tables:\n  aims: {file: aims.csv}\nhit: chance(aims(self.kind, target.kind))\ndamage: 1\n",
      "parted.yaml": `name: parted
include: [blows.yaml]
stats:
  health: {type: whole, example: 1}
  kind: {options: [fire, water], example: [water, fire]}
schedule: alternating
`,
    };
    await openFile(page, "Open ruleset", ...Object.entries(files).map(([name, text]) => write(name, text)));
    // 0.75 / (0.75 + 0.25 × 0.25) = 12/13.
    await answers(page, "92.31%", ".headline");
  });

  pageTest("another game is started beside the one that was there", async (page) => {
    await openEditor(page, coinRuleset);
    await fill(page, { "attacker.name": "Heads" });
    await chooseFrom(page, "Start another", "A variant of Risk");
    await shows(page, ".cm-content", "extends: risk");
    await chooseFrom(page, "Game", "coin");
    await shows(page, ".cm-content", "Whoever lands a blow");
    await answers(page, "Heads wins 66.67%");
  });

  pageTest("a saved scenario holds its ruleset, and each opens with its comments", async (page) => {
    const text = `# At the head\n\n${coinRuleset}\n# At the foot\n`;
    await openEditor(page, text);
    const scenario = write("inline.yaml", await downloaded(page, "Save"));
    assert.match(battlecalc("run", scenario), /66\.67%/);
    const ruleset = write("coin-again.yaml", text);
    for (const [button, file] of [
      ["Open", scenario],
      ["Open ruleset", scenario],
      ["Open", ruleset],
    ] as const) {
      await chooseFrom(page, "Start another", "A variant of Risk");
      await answers(page, /risk/i, ".eyebrow");
      await openFile(page, button, file);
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
      ["\nrank: enem", /^enemies/],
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
