import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import type { Draft, Texts } from "../../apps/web/src/state/state";
import {
  answers,
  downloaded,
  draft,
  field,
  holds,
  openFile,
  openState,
  pageTest,
  pick,
  press,
  shows,
  write,
} from "./harness";

const rare = "abcdefghijklmn".split("").map((letter) => `  rare_${letter}: {type: whole, default: 0}`);

/** The attacker deals the same every round to a target that cannot strike back, so the rounds tell the damage. */
const kitRuleset = `name: kit
records:
  weapon:
    fields: {power: {type: whole, default: 1}, shots: {type: whole, default: 1}}
    table: {axe: {power: 3}, great_bow: {power: 2, shots: 2}}
  stance:
    fields: {bonus: whole}
    table: {calm: {bonus: 0}, wild: {bonus: 10}}
stats:
  health: {type: whole, example: 60}
  weapons: {list_of: weapon, max: 3, example: [[{name: Club, power: 2}], []]}
  traits: {list_of: {options: [keen, very_strong]}, distinct: true, example: [[], []]}
  tags: {list_of: word, example: [[], []]}
  stance: {type: stance, default: calm, example: calm}
${rare.join("\n")}
  zeal: {type: whole, default: 0, help: Added to all damage}
rules:
  SIDE_banner: {type: whole, default: 0}
conditions:
  burn: {lasts: 3, triggers: {round_end: {harm_self: 10}}}
damage: >-
  sum_of(self.weapons, it.power * it.shots) + count(keen in self.traits) + 3 * count(very_strong in self.traits)
  + 8 * count("undead" in target.tags) + self.stance.bonus + self.zeal + side.banner
schedule: {policy: rounds}
`;

export function openOwn(page: Page, source: string, fight?: Draft, view: "fight" | "play" = "fight") {
  return openState(page, { view, ruleset: null, source, work: { fight } });
}

const lasts = (page: Page, rounds: number) => answers(page, `in ${rounds} rounds`, ".headline");
export const box = (page: Page, label: string) => page.getByRole("combobox", { name: label, exact: true });

export async function type(page: Page, label: string, text: string): Promise<void> {
  const input = page.getByRole("textbox", { name: label, exact: true });
  await input.selectText();
  await input.pressSequentially(text);
}

export function listTests() {
  pageTest("a list of words is chips, which are found by search and taken off", async (page) => {
    await openOwn(page, kitRuleset);
    await lasts(page, 30);
    await pick(box(page, "Attacker: Traits: Add"), "str");
    await lasts(page, 12);
    await pick(box(page, "Attacker: Traits: Add"), "keen");
    await lasts(page, 10);
    await press(page, "Remove Very strong from Attacker: Traits");
    await lasts(page, 20);
    await press(page, "Remove Keen from Attacker: Traits");
    await pick(box(page, "Defender: Tags: Add"), "Undead");
    await lasts(page, 6);
  });

  pageTest(
    "a list of records takes those of a table and your own, and survives Save and Open",
    async (page) => {
      await openOwn(page, kitRuleset);
      await type(page, "Attacker: Weapons 1: Name", `Old "Nail", {bent}: 2`);
      await type(page, "Attacker: Weapons 1: Shots", "3");
      await lasts(page, 10);
      await pick(box(page, "Attacker: Weapons: Add"), "bow");
      await lasts(page, 6);
      await page.getByText("Power 2 · Shots 2").click();
      await type(page, "Attacker: Weapons 2: Power", "7");
      await lasts(page, 3);
      await pick(box(page, "Attacker: Weapons: Add"), "Sling");
      await type(page, "Attacker: Weapons 3: Power", "1,5");
      await shows(page, "[aria-label='Attacker: Weapons'] .mistake", "1,5");
      await type(page, "Attacker: Weapons 3: Power", "10");
      await lasts(page, 2);
      assert.equal(await box(page, "Attacker: Weapons: Add").count(), 0);

      const saved = write("kit.yaml", await downloaded(page, "Save"));
      await press(page, "Reset");
      await lasts(page, 30);
      await openFile(page, "Open", saved);
      await lasts(page, 2);
      await holds(page.getByLabel("Attacker: Weapons 1: Name"), `Old "Nail", {bent}: 2`);
      await press(page, "Remove Attacker: Weapons 2");
      await lasts(page, 4);
    },
  );

  pageTest("one record is picked by name, and a rare stat is found by its help", async (page) => {
    await openOwn(page, kitRuleset);
    await pick(box(page, "Attacker: Stance"), "wild");
    await lasts(page, 5);
    assert.equal(await field(page, "attacker.zeal").isVisible(), false);
    await page.locator(".attacker .unit-foot summary").click();
    await page.locator(".attacker").getByLabel("Find a stat").pressSequentially("all dam");
    assert.equal(await field(page, "attacker.rare_a").count(), 0);
    await type(page, "Attacker: Zeal", "8");
    await lasts(page, 3);
  });

  pageTest("a side's own rules stand with it, and swap with it", async (page) => {
    await openOwn(page, kitRuleset);
    await page.getByRole("region", { name: "Attacker" }).getByLabel("Attacker banner").pressSequentially("4");
    await lasts(page, 10);
    await press(page, "Swap sides");
    await holds(field(page, "rules.defender_banner"), "4");
    await holds(field(page, "rules.attacker_banner"), "");
  });

  pageTest("a unit starts hurt and with a condition, which the sample fight shows", async (page) => {
    await openOwn(page, kitRuleset);
    await page.locator(".defender .unit-foot summary").click();
    await pick(box(page, "Defender: Status: Add"), "health");
    await type(page, "Defender: Status: Health", "40");
    await lasts(page, 20);
    await pick(box(page, "Defender: Status: Add"), "burn");
    await lasts(page, 5);
    await type(page, "Defender: Status: Burn: Lasts", "2");
    await lasts(page, 10);
    await shows(page, ".fighters .defender .marks", "Burn: 2 left");
    await page.getByLabel("Step of the fight").press("End");
    await page.locator(".fighters .marks").waitFor({ state: "detached" });
    await press(page, "Remove Burn from Defender: Status");
    await lasts(page, 20);
  });

  pageTest(
    "the sample fight shows who is on the bench, and a summoned unit once it has come",
    async (page) => {
      const source = `name: den
stats:
  health: {type: whole, example: 1}
  waits: {type: flag, default: false}
  calls: {type: whole, default: 0}
bench: self.waits
damage: 1
actions:
  call: {uses: self.calls, target: self, steps: {summon: {name: Imp, health: 2}}}
`;
      const mage = { name: "Mage", health: "9", calls: "1" };
      await openOwn(
        page,
        source,
        draft([mage, { name: "Page", health: "1", waits: "true" }], [{ health: "2" }]),
      );
      await shows(page, ".fighters .benched", /^Page.*On the bench$/);
      assert.equal(await page.locator(".fighters li").count(), 3);
      await page.getByLabel("Step of the fight").press("End");
      await shows(page, ".fighters .attacker li", /^Imp.*2 \/ 2Summoned$/);
    },
  );

  pageTest(
    "a game's own answer has its warning first, its chances of at least, and each unit's",
    async (page) => {
      const source = `name: volley
stats:
  health: {type: whole, default: 1}
  loud: {type: flag, default: false}
hit: self.is_attacker and d6 >= 4
damage: 1
schedule: {policy: rounds, limit: 1}
metrics:
  slain: {at_end: count_of(fallen_enemies)}
  dies: {at_end: self.health == 0, each_unit: true}
headline: slain
warnings:
  - {when: self.loud, say: a war cry is not modelled, first: true}
`;
      const defenders: Texts[] = [
        { name: "Chief", loud: "true" },
        { name: "Goblin", count: "2" },
      ];
      await openOwn(page, source, draft([{ name: "Archer", count: "3" }], defenders));
      await answers(page, "war cry", ".headline + .warning");
      // Three even chances.
      await answers(page, /^At least 187.5%At least 250%At least 312.5%$/, ".at-least");
      await answers(page, ": at least", "figcaption");
      await answers(page, /^Dies 87.5%$/, ".entries .own");
    },
  );
}
