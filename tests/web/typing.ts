import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import type { Catalogue } from "../../apps/web/src/api/types";
import { variantOf } from "../../apps/web/src/editor/templates";
import {
  address,
  answers,
  chooseFrom,
  coinRuleset,
  editorText,
  mistakeAt,
  openEditor,
  openState,
  pageTest,
  press,
  shows,
  writeRuleset,
} from "./harness";

/** Puts the cursor at the end of the line that holds this text, or at its very start. */
async function goTo(page: Page, line: string | RegExp, key: "End" | "Start" = "End"): Promise<void> {
  await page
    .locator(".cm-line", { hasText: line })
    .first()
    .click({ position: { x: 12, y: 6 } });
  await page.keyboard.press("End");
  if (key === "End") return;
  // The first press stops at the indent.
  const isIndented = (await page.locator(".cm-line", { hasText: line }).first().innerText()).startsWith(" ");
  for (let presses = isIndented ? 2 : 1; presses > 0; presses--) await page.keyboard.press("Home");
}

const offered = (page: Page) => page.locator(".cm-completionLabel").allInnerTexts();

export function typingTests() {
  pageTest("typing at the end of a line with a mistake keeps the line break", async (page) => {
    await openEditor(page, coinRuleset);
    await writeRuleset(page, coinRuleset.replace("chance(self.aim)", "d20 >"));
    await mistakeAt(page, "hit: d20 >");
    await goTo(page, "hit: d20");
    await page.keyboard.type(" ");
    await page.locator(".results.stale[aria-busy=false]").waitFor();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type(" # Enough");
    await goTo(page, "hit: d20");
    await page.keyboard.type("10");
    await answers(page, "66.67%");
    assert.match(await editorText(page), /^hit: d20 > 10\ndamage: 1 # Enough\nschedule/m);
  });

  pageTest("Enter starts an indented line, and takes only a choice that was picked", async (page) => {
    await openEditor(page, coinRuleset);
    await goTo(page, "health: {");
    await page.keyboard.type("\nattack: real");
    await shows(page, ".cm-tooltip-autocomplete", "real");
    assert.deepEqual(await offered(page), ["real"]);
    await page.keyboard.type("\nluck: {r");
    await shows(page, ".cm-tooltip-autocomplete", "role");
    assert.deepEqual(await offered(page), ["role"]);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("\nde");
    await shows(page, ".cm-tooltip-autocomplete", "defence");
    await page.keyboard.press("Tab");
    await page.keyboard.type("}");
    assert.match(await editorText(page), /1}\n {2}attack: real\n {2}luck: {role: defence}\n {2}aim/);
  });

  pageTest("a game is typed into an empty editor, which indents under each key", async (page) => {
    await openEditor(page, coinRuleset);
    await page.getByLabel("Ruleset, in YAML").press("ControlOrMeta+a");
    await page.keyboard.type("name: typed\nstats:\nhealth:\ntype: whole\nexample: 1\n");
    for (let levels = 2; levels > 0; levels--) await page.keyboard.press("Backspace");
    await page.keyboard.type("hit: 50%\ndamage: 1\nschedule: alternating");
    await answers(page, "Attacker wins 66.67%", ".headline");
    assert.match(await editorText(page), /^stats:\n {2}health:\n {4}type: whole\n {4}example: 1\nhit/m);
  });

  pageTest("each place is offered only what fits it", async (page) => {
    await openEditor(page, coinRuleset);
    for (const [text, wanted, unwanted] of [
      ["", "triggers", "floor"],
      ["schedule: ", "simultaneous", "floor"],
      ["schedule: {policy: rounds, ties: ", "coin", "floor"],
      ["triggers:\n  burst:\n    ", "event", "stats"],
      ["triggers:\n  burst: {event: ", "fall", "rounds"],
      ["actions:\n  mend:\n    target: {pick: ", "weakest", "fall"],
      ["effects:\n  - when: hit\n    ", "harm_self", "event"],
      ["steps:\n  - if: hit\n    then:\n      - ", "summon", "event"],
      ["steps:\n  - draw: {", "refill", "summon"],
      ["conditions:\n  burn: {stacks: ", "separate", "floor"],
      ["conditions:\n  burn:\n    triggers: {", "before_damage", "lasts"],
      ["conditions:\n  burn: {}\neffects: {give_target: ", "burn", "floor"],
      ["let:\n  edge: min(1, ", "floor", "simultaneous"],
      ["checks:\n  - expect: {", "attacker_win", "floor"],
    ] as const) {
      await writeRuleset(page, `${coinRuleset.replace(/^schedule.*\n/m, "")}${text}`);
      await page.keyboard.press("Control+Space");
      await shows(page, ".cm-tooltip-autocomplete", wanted);
      assert.ok(!(await offered(page)).includes(unwanted), text);
      await page.keyboard.press("Escape");
    }
  });

  pageTest(
    "a line that loses its indent, or the space after its colon, is the one that is marked",
    async (page) => {
      await openEditor(page, coinRuleset);
      await goTo(page, "health: {", "Start");
      await page.keyboard.press("Delete");
      await page.keyboard.press("Delete");
      assert.match(await mistakeAt(page, /^health: {/), /indented less/);
      await page.keyboard.type("  ");
      await goTo(page, "damage: 1");
      await page.keyboard.press("ArrowLeft");
      await page.keyboard.press("Backspace");
      assert.match(await mistakeAt(page, "damage:1"), /space after/);
      assert.equal(await page.locator(".wrong-line").count(), 1);
    },
  );

  pageTest("the lines that a template offers work once their # is taken away", async (page) => {
    await page.goto(address);
    await press(page, "Your own game");
    await answers(page, /./);
    await writeRuleset(page, (await editorText(page)).replaceAll(/^#(?=\w| {2})/gm, ""));
    await shows(page, ".cm-content", /[^#]status:/);
    await shows(page, ".checks", "Its check passes");

    await chooseFrom(page, "Start another", "A variant of Theresmore, calculator duel");
    await goTo(page, "#schedule", "Start");
    await page.keyboard.press("Delete");
    await answers(page, "rounds", ".headline");
    const { rulesets } = (await (await fetch(`${address}api/rulesets`)).json()) as Catalogue;
    for (const { name } of rulesets.filter(({ duel }) => duel)) {
      const body = JSON.stringify({
        ruleset_text: variantOf(name, { rulesets }).replaceAll(/^#(?=\w)/gm, ""),
      });
      const reply = await fetch(`${address}api/form`, { method: "POST", body });
      assert.ok(reply.ok, await reply.text());
    }
  });

  pageTest("each recipe runs when it is pasted, and has a button that starts it", async (page) => {
    await openEditor(page, coinRuleset);
    await press(page, "Recipes");
    const recipes = await page.locator(".manual .language-yaml").allInnerTexts();
    assert.ok(recipes.length >= 10);
    for (const recipe of recipes) {
      const reply = await fetch(`${address}api/checks`, {
        method: "POST",
        body: JSON.stringify({ ruleset_text: recipe }),
      });
      assert.ok(reply.ok, await reply.text());
    }
    await page.evaluate((text) => navigator.clipboard.writeText(text), recipes[0] ?? "");
    await page.getByLabel("Ruleset, in YAML").press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
    await answers(page, "taunt", ".eyebrow");
    await page.getByRole("button", { name: "Try this game" }).nth(1).click();
    await answers(page, "ranks", ".eyebrow");
  });

  pageTest(
    "the guide has contents, its links all lead somewhere, and it leaves the answer in sight",
    async (page) => {
      await openState(page, { view: "ruleset", ruleset: "risk", work: {} });
      await press(page, "Reference");
      await page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "Extends" }).click();
      const top = async (selector: string) => (await page.locator(selector).boundingBox())?.y ?? NaN;
      assert.ok(Math.abs((await top("[data-anchor=extends]")) - (await top(".manual article"))) < 5);
      await page.getByRole("link", { name: "as the fight ends" }).click();
      await shows(page, ".manual h1", "Battles");
      const [guide, answer] = await Promise.all(
        [".manual", ".outputs"].map((each) => page.locator(each).boundingBox()),
      );
      assert.ok(guide && answer && guide.x + guide.width <= answer.x);

      const [links, anchors] = [new Set<string>(), new Set<string>()];
      for (const file of await page
        .getByLabel("Chapter")
        .locator("option")
        .evaluateAll((all) => all.map((each) => each.getAttribute("value") ?? ""))) {
        await page.getByLabel("Chapter").selectOption(file);
        const valuesOf = (name: string) =>
          page
            .locator(`.manual [${name}]`)
            .evaluateAll((all, key) => all.map((each) => each.getAttribute(key) ?? ""), name);
        for (const link of await valuesOf("href")) links.add(link);
        for (const anchor of ["", ...(await valuesOf("data-anchor"))]) anchors.add(`#${file}/${anchor}`);
      }
      assert.deepEqual(
        [...links].filter((link) => !anchors.has(link)),
        [],
      );
    },
  );
}
