import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import {
  address,
  battlecalc,
  coinRuleset,
  downloaded,
  openFile,
  pageTest,
  press,
  shows,
  write,
} from "./harness";

async function edit(page: Page, text: string): Promise<void> {
  await page.getByLabel("Ruleset, in YAML").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export function editorTests() {
  pageTest("the odds follow the text, and a mistake shows at its line", async (page) => {
    await page.goto(address);
    await press(page, "Ruleset");
    await shows(page, ".eyebrow", "my-game");
    await edit(page, coinRuleset.replace("self.aim", "self.aim / 2"));
    // 0.25 / (0.5 - 0.0625)
    await shows(page, ".headline", "57.14%");
    await edit(page, coinRuleset.replace("self.aim", "self.aym"));
    await shows(page, ".wrong-line", "hit: chance(self.aym)");
    await shows(page, ".code .mistake", "did you mean");
    await page.getByLabel("Start from").selectOption("theresmore");
    await shows(page, ".results:not(.stale) .eyebrow", "my-theresmore");
  });

  pageTest("a scenario saved from the editor holds its ruleset, and opens with it", async (page) => {
    await page.goto(address);
    await press(page, "Ruleset");
    await edit(page, coinRuleset);
    await shows(page, ".headline", "66.67%");
    const file = write("inline.yaml", await downloaded(page, "Save"));
    assert.match(battlecalc("run", file), /66\.67%/);

    await page.goto(address);
    await openFile(page, "Open", file);
    await shows(page, "[aria-label=Game]:has(option[value='']:checked)", "Your own");
    await press(page, "Ruleset");
    assert.equal(await downloaded(page, "Save ruleset"), coinRuleset);
  });
}
