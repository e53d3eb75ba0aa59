import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { answers, draft, fill, newTab, openState, pageTest, press, shows } from "./harness";
import { openOwn } from "./lists";

/**
 * The first blow to land wins, so with no lunge the first to strike wins 2/3. To lunge at once is worth
 * 0.8 + 0.2 × 0.5 × 2/3 = 13/15, and to keep the lunge for a turn 0.5 + 0.25 × 13/15 = 43/60.
 */
export const lungeRuleset = `name: lunge
stats:
  health: {type: whole, default: 1}
  lunges: {type: whole, default: 0}
hit: 50%
damage: 1
actions:
  lunge: {optional: true, prefer: false, uses: self.lunges, hit: 80%}
`;
export const fencers = draft([{ name: "Ann", lunges: "1" }], [{ name: "Bo" }]);

async function take(page: Page, words: RegExp): Promise<void> {
  await answers(page, words, ".way");
  await page.locator(".way", { hasText: words }).click();
}

export function playTests() {
  pageTest("best play is switched on in the form", async (page) => {
    await openOwn(page, lungeRuleset, fencers);
    await answers(page, "66.67%", ".headline");
    await page.getByRole("radiogroup", { name: "Best play" }).getByLabel("Attacker").check();
    await answers(page, "86.67%", ".headline");
    await page.getByRole("radiogroup", { name: "Best play" }).getByLabel("Off").check();
    await answers(page, "66.67%", ".headline");
  });

  pageTest("Play values each option, takes what happened, and takes it back", async (page) => {
    await openOwn(page, lungeRuleset, fencers);
    await press(page, "Play");
    await answers(page, "Ann chooses", "h2");
    await answers(page, /lunge.*Best.*86\.67%$/i, ".way.best");
    await answers(page, /The usual move71\.67%$/, ".way:not(.best)");
    await take(page, /lunge/i);
    await take(page, /misses.*33\.33%20%$/);
    await take(page, /Bo hits/);
    await answers(page, "Victory for Defender", "h2");
    await shows(page, ".fighters .fallen", "Ann");
    await press(page, "Take back");
    await answers(page, /Bo misses/, ".way");
    await page.keyboard.press("ControlOrMeta+z");
    await answers(page, "Victory for Defender", "h2");
    await press(page, "Play again");
    await answers(page, "Ann chooses", "h2");
  });

  pageTest("a game in Play outlasts a reload, goes in a link, and gives way to an edit", async (page) => {
    await openOwn(page, lungeRuleset, fencers, "play");
    await take(page, /lunge/i);
    await answers(page, "What happens?", "h2");
    await page.reload();
    await answers(page, /hits.*80%$/, ".way");
    await page.waitForURL(/#v2/);
    await answers(await newTab(page, page.url()), /hits.*80%$/, ".way");
    await fill(page, { "defender.health": 2 });
    await answers(page, "Ann chooses", "h2");
    await press(page, "Undo");
    await answers(page, /hits.*80%$/, ".way");
  });

  pageTest("Play rolls by the chances, one roll or all up to a choice, from the keyboard", async (page) => {
    await openOwn(page, lungeRuleset, fencers, "play");
    await page.getByRole("button", { name: "Take the best" }).press("Enter");
    await answers(page, /hits.*80%$/, ".way");
    // With every draw at 0.5, the way that has 80% is taken in either order.
    await page.evaluate(() => (Math.random = () => 0.5));
    await page.keyboard.press("Enter");
    await answers(page, "Victory for Attacker", "h2");
    await page.reload();
    await press(page, "Take back");
    await answers(page, "What happens?", "h2");
    await press(page, "Roll to the next choice");
    await answers(page, "Victory for", "h2");
    await press(page, "Take back");
    await answers(page, /hits.*80%$/, ".way");
  });

  pageTest("Play is for the game's own figure or a chosen one, and tells each roll apart", async (page) => {
    const gunner = { name: "Gunner", weapons: "[{name: Gun, skill: 3, strength: 4}]" };
    const fight = draft([gunner], [{ health: "1", toughness: "4", save: "4" }]);
    await openState(page, { view: "play", ruleset: "warhammer-40k", work: { fight } });
    // It hits 2 times in 3, wounds half the time, and passes the save half the time.
    await answers(page, "Models slain: 0.1667", ".next header");
    await take(page, /Gunner hits with gun.*50%$/i);
    await answers(page, /fails to wound.*50%$/, ".way");
    await page.getByLabel("Goal of the game").selectOption("attacker_win");
    await answers(page, "16.67%", ".next header");
  });

  pageTest("Play asks for either side, and says when a game cannot be played", async (page) => {
    await openOwn(page, lungeRuleset, draft([{ name: "Ann" }], [{ name: "Bo", lunges: "1" }]), "play");
    await page.getByRole("radiogroup", { name: "You choose for" }).getByLabel("Defender").check();
    await take(page, /misses/);
    await answers(page, /lunge.*86\.67%$/i, ".way.best");
    await openState(page, { view: "fight", ruleset: "polytopia-game", work: {} });
    await press(page, "Play");
    await shows(page, ".controls", "cannot be played");
    assert.equal(await page.locator(".way").count(), 0);
  });
}
