// Each game's fight is entered on a phone, from its example, and must be the fight that the command line reads.

import type { Page } from "playwright-core";

import type { FightResult } from "../../apps/web/src/results/types";
import { answers, battlecalc, field, fill, openGame, pageTest, pick, press, write } from "./harness";
import { box, type } from "./lists";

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

export function gameTests() {
  entered(
    "warhammer-40k",
    `attacker: {count: 5, weapons: [{attacks: 2, skill: 3, strength: 4, ap: -1, lethal_hits: true}]}
defender: {count: 10, health: 1, toughness: 5, save: 5}`,
    async (page) => {
      await type(page, "Attacker: Count", "5");
      for (const [name, text] of Object.entries({ Attacks: "2", Strength: "4", Damage: "1" }))
        await type(page, `Attacker: Weapons 1: ${name}`, text);
      await page.locator(".record summary").click();
      await page.getByLabel("Attacker: Weapons 1: Lethal hits").check();
      await fill(page, { "defender.count": 10, "defender.health": 1, "defender.save": 5 });
    },
  );

  entered(
    "battlegrounds",
    `attacker: {attack: 3, health: 5, abilities: [{kind: deathrattle_summon, attack: 2, health: 2}]}
defender: [{attack: 2, health: 6}, {attack: 1, health: 1, divine_shield: true}]`,
    async (page) => {
      await openMore(page, "attacker");
      await press(page, "Add ability");
      await type(page, "Attacker: Abilities 1: Attack", "2");
      await type(page, "Attacker: Abilities 1: Health", "2");
      await page.locator(".defender .add-unit button").click();
      await fill(page, { "defender.2.attack": 1, "defender.2.health": 1 });
      await openMore(page, "defender", 1);
      await field(page, "defender.2.divine_shield").check();
    },
  );

  entered(
    "pokemon",
    `attacker: {unit: garchomp, level: 50, moves: [stone_edge, dragon_claw], item: life_orb, nature: jolly}
defender: {unit: dragonite, level: 50, moves: [waterfall]}`,
    async (page) => {
      await pick(box(page, "Garchomp: Moves: Add"), "stone e");
      await press(page, "Move Garchomp: Moves 2 earlier");
      await fill(page, { "attacker.item": "life_orb" });
      await pick(box(page, "Garchomp: Nature"), "jol");
      await pick(unit(page, "defender").getByLabel("Change unit"), "dragonite");
    },
  );

  entered(
    "axis-and-allies-1942",
    `attacker: 6 infantry, 2 artillery, 2 tank, 2 fighter, 2 bomber
defender: 9 infantry, tank, fighter
rules: {keep_land_unit: true}`,
    async (page) => {
      await add(page, "attacker", "2 bombers");
      await unit(page, "defender")
        .getByRole("button", { name: /^Remove/ })
        .click();
      await field(page, "rules.keep_land_unit").check();
    },
  );

  entered(
    "twilight-imperium",
    `attacker: 6 fighter, 2 carrier, dreadnought
defender: 3 cruiser, 2 destroyer, war_sun
rules: {attacker_faction: sardakk, defender_uses: [morale_boost]}`,
    async (page) => {
      await add(page, "defender", "war sun");
      await field(page, "rules.attacker_faction").selectOption("sardakk");
      await pick(box(page, "Defender uses: Add"), "morale");
    },
  );
}
