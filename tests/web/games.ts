// Each game's fight is entered on a phone, from its example, and must be the fight that the command line reads.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import type { FightResult } from "../../apps/web/src/results/types";
import {
  address,
  answers,
  battlecalc,
  field,
  fill,
  openGame,
  pageTest,
  pick,
  press,
  shows,
  write,
} from "./harness";
import { box } from "./lists";

function entered(ruleset: string, scenario: string, enter: (page: Page) => Promise<void>) {
  pageTest(`a fight of ${ruleset} is entered on a phone`, async (page) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await openGame(page, ruleset);
    await enter(page);
    const file = write("entered.yaml", `version: 2\nruleset: ${ruleset}\n${scenario}`);
    const { report } = JSON.parse(battlecalc("run", file, "--format", "json")) as FightResult;
    await answers(page, report.headline, ".headline");
  });
}

const unit = (page: Page, side: string, at = 0) => page.locator(`.${side} .unit`).nth(at);
const add = (page: Page, side: string, text: string) => pick(page.locator(`.${side} .add-unit input`), text);
const openMore = (page: Page, side: string, at = 0) =>
  unit(page, side, at).locator(".unit-foot > .more > summary").click();

/** Clear puts the cursor in the side's box, so the units are typed at once. */
async function retype(page: Page, side: string, units: string): Promise<void> {
  await press(page, `Clear ${side}`);
  await page.keyboard.type(`${units}\n`);
}

/** A press on a number selects it. */
async function overtype(page: Page, values: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(values)) {
    await field(page, path).click();
    await page.keyboard.type(text);
  }
}

export function gameTests() {
  entered(
    "warhammer-40k",
    `attacker: {count: 5, weapons: [{attacks: 2, skill: 3, strength: 4, ap: -1, lethal_hits: true}]}
defender: {count: 10, health: 1, toughness: 5, save: 5}`,
    async (page) => {
      const weapon = "attacker.weapons.1";
      await overtype(page, { "attacker.count": "5", [`${weapon}.attacks`]: "2" });
      await overtype(page, { [`${weapon}.strength`]: "4", [`${weapon}.damage`]: "1" });
      await page.locator(".record summary", { hasText: "lethal hits" }).click();
      await field(page, `${weapon}.lethal_hits`).check();
      await overtype(page, { "defender.count": "10", "defender.health": "1", "defender.save": "5" });
    },
  );

  entered(
    "battlegrounds",
    `attacker: {attack: 3, health: 4, abilities: [{kind: deathrattle_summon, attack: 2, health: 2}]}
defender: [{attack: 2, health: 6}, {attack: 1, health: 1, divine_shield: true}]`,
    async (page) => {
      for (const name of ["Remove Guard", "Remove Paladin", "Clear Defender"]) await press(page, name);
      await openMore(page, "attacker");
      await press(page, "Add ability");
      await overtype(page, { "attacker.abilities.1.attack": "2", "attacker.abilities.1.health": "2" });
      await page.locator(".defender .add-unit button").click();
      await overtype(page, { "defender.attack": "2", "defender.health": "6" });
      await page.locator(".defender .add-unit button").click();
      await overtype(page, { "defender.2.attack": "1", "defender.2.health": "1" });
      await openMore(page, "defender", 1);
      await field(page, "defender.2.divine_shield").check();
    },
  );

  entered(
    "pokemon",
    `attacker: {unit: garchomp, level: 50, moves: [stone_edge, dragon_claw], item: life_orb, nature: jolly}
defender: {unit: dragonite, level: 50, moves: [dragon_claw]}`,
    async (page) => {
      await pick(box(page, "Garchomp: Moves: Add"), "stone e");
      await press(page, "Move Garchomp: Moves 2 earlier");
      await openMore(page, "attacker");
      await fill(page, { "attacker.item": "life_orb" });
      await pick(box(page, "Garchomp: Nature"), "jol");
      await retype(page, "Defender", "dragonite");
      await shows(page, ".mistake", /^Dragonite has no moves yet$/);
      await pick(box(page, "Dragonite: Moves: Add"), "dragon cl");
    },
  );

  entered(
    "dnd5e",
    `attacker: barbarian level=3, rogue level=3
defender: 2 orc, wolf
simulation: {method: simulate, trials: 500}`,
    async (page) => {
      await page.getByLabel("Simulated").check();
      await fill(page, { "simulation.trials": 500 });
      await retype(page, "Defender", "2 orcs and a wolf");
      await retype(page, "Attacker", "barb");
      await overtype(page, { "attacker.level": "3" });
      await add(page, "attacker", "rogue");
      await answers(page, /^Barbarian, Rogue: /, ".warning");
    },
  );

  entered(
    "axis-and-allies-1942",
    `attacker: 4 infantry, artillery, 3 tank, bomber
defender: 9 infantry, tank, fighter
rules: {keep_land_unit: true}`,
    async (page) => {
      await retype(page, "Attacker", "4 inf, art, 3 tanks, bomber");
      await unit(page, "defender")
        .getByRole("button", { name: /^Remove/ })
        .click();
      await field(page, "rules.keep_land_unit").check();
      await answers(page, /^infantry\s*9 of 9$/i, ".fighters .defender .kind");
    },
  );

  entered(
    "twilight-imperium",
    `attacker: 2 dreadnought, carrier, 4 fighter
defender: 3 cruiser, 2 destroyer, war_sun
rules: {attacker_faction: sardakk, defender_uses: [morale_boost]}`,
    async (page) => {
      await retype(page, "Attacker", "2 dread, carrier, 4 fighters");
      await add(page, "defender", "war sun");
      await field(page, "rules.attacker_faction").selectOption("sardakk");
      await pick(box(page, "Defender uses: Add"), "morale");
    },
  );

  pageTest("each game's card names who fights, with none of a file's spelling", async (page) => {
    await page.goto(address);
    await shows(page, ".matchup", "Garchomp v Gyarados");
    const matchups = await page.locator(".cards .matchup").allInnerTexts();
    assert.equal(matchups.length, await page.locator(".cards .card").count());
    assert.doesNotMatch(matchups.join(), /[=_]/);
  });

  pageTest("a side that is cleared waits for its units in every view, and through a reload", async (page) => {
    await openGame(page, "axis-and-allies");
    await press(page, "Clear Defender");
    await page.reload();
    for (const view of ["Play", "Compare", "Sweep", "Best", "Matrix", "Fight"]) {
      await press(page, view);
      await shows(page, ".controls", "Defender has no units yet");
    }
    await press(page, "Undo");
    await answers(page, "Infantry ×8", ".entries");
  });
}
