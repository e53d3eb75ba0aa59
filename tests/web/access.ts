import assert from "node:assert/strict";

import axe from "axe-core";
import type { Page } from "playwright-core";

import { address, answers, draft, openGame, openSure, pageTest, press, shows } from "./harness";

/** What axe finds serious or worse. */
async function faults(page: Page): Promise<string[]> {
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }),
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Presses Tab until the focus is on the control with this name. */
async function tabTo(page: Page, name: string): Promise<void> {
  for (let presses = 0; presses < 150; presses++) {
    await page.keyboard.press("Tab");
    const focused = await page.evaluate(
      () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent,
    );
    if (focused === name) return;
  }
  assert.fail(`Tab never reaches ${name}`);
}

const raid = draft([{ unit: "knight", count: "2" }], [{ unit: "ogre" }, { unit: "goblin" }]);

export function accessTests() {
  for (const [colorScheme, width] of [
    ["light", 1100],
    ["dark", 360],
  ] as const) {
    pageTest(
      `in the ${colorScheme} at ${width} px, each view fits and axe finds nothing serious`,
      async (page) => {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 740 });
        const check = async (view: string) => {
          assert.deepEqual(await faults(page), [], view);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, view);
        };
        await page.goto(address);
        await shows(page, ".games", "Your own game");
        await check("the games");
        await page.getByRole("button", { name: /Cursebreaker/ }).click();
        await answers(page, /./);
        await check("a duel");
        const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(background, colorScheme === "dark" ? "rgb(15, 18, 24)" : "rgb(244, 245, 248)");
        await openGame(page, "warhammer-40k");
        await page.locator(".record summary").click();
        await page.locator(".defender .unit-foot summary").click();
        await check("lists and records");
        await openSure(page, "fight", { ...raid, tactics: { attacker: "random" } });
        for (const view of ["Fight", "Play", "Compare", "Sweep", "Best", "Matrix", "Ruleset"]) {
          await press(page, view);
          await answers(page, /./);
          await check(view);
        }
        await press(page, "Recipes");
        await check("the guide");
        await press(page, "Rosters");
        await check("the rosters");
        await press(page, "battlecalc: all games");
        await check("the library");
      },
    );
  }

  pageTest("a battle is built, reordered and replayed with the keyboard alone", async (page) => {
    await openSure(page, "fight", raid);
    await tabTo(page, "Knight: Count");
    await page.keyboard.press("ArrowDown");
    await tabTo(page, "Add a unit");
    await page.keyboard.type("ogre");
    await page.keyboard.press("Enter");
    await page.keyboard.type("gob");
    await page.keyboard.press("Enter");
    await answers(page, /^Knight.*Ogre.*Goblin/, ".entries tbody");
    await tabTo(page, "Move Knight later");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    await answers(page, /^Ogre.*Goblin.*Knight/, ".entries tbody");
    await tabTo(page, "Step on");
    await page.keyboard.press("Space");
    await shows(page, ".telling", "Round 1");
    await tabTo(page, "Ruleset");
    await page.keyboard.press("Enter");
    await tabTo(page, "Ruleset, in YAML");
    await tabTo(page, "Swap sides");
  });
}
