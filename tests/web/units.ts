import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";

import type { Page } from "playwright-core";

import {
  answers,
  battlecalc,
  brief,
  draft,
  field,
  fill,
  holds,
  knightAgainstOrc,
  openFile,
  openGame,
  openState,
  openSure,
  pageTest,
  pick,
  press,
  shows,
  sureRuleset,
  sureUnits,
  withRoster,
  workbook,
  write,
} from "./harness";

const rosterText = (page: Page) => page.getByLabel("Roster", { exact: true }).last();
const header = ["name", "attack", "defence", "health"];

export function unitTests() {
  pageTest(
    "a side takes a new unit by name, a unit is renamed by typing over it, and copied",
    async (page) => {
      await openGame(page, "dnd5e", {
        fight: brief(draft([{ unit: "knight", count: "1" }], [{ unit: "ogre" }])),
      });
      const party = page.locator(".army.attacker");
      await pick(party.getByLabel("Change unit"), "Mira");
      await pick(party.getByLabel("Add a unit"), "Bram");
      await page.getByLabel("Bram: Health").fill("31");
      await press(page, "Copy Bram");
      await holds(page.getByLabel("Bram 2: Health"), "31");
      await answers(page, /^Mira.*Bram.*Bram 2/, ".entries tbody");
      // The knight of the SRD has 52 hit points.
      await shows(page, ".fighters li", /Mira\s*52 \/ 52/);
    },
  );

  pageTest("search reads counts and plurals as the command line does", async (page) => {
    const typed = ["4 orcs", "wolves", "goblin x3", "two ogres", "an imp", "2 harpies", "zombie (2)"];
    await openGame(page, "dnd5e", { fight: brief(draft([{ unit: "knight" }], [{ unit: "rat" }])) });
    for (const text of typed) await pick(page.locator(".defender").getByLabel("Add a unit"), text);
    const words = [
      "run",
      "--ruleset",
      "dnd5e",
      "--attacker",
      "knight",
      "--trials",
      "10",
      "--method",
      "simulate",
    ];
    const { units } = JSON.parse(
      battlecalc(...words, "--format", "json", "--defender", `rat, ${typed.join(", ")}`),
    ) as {
      units: { defender: { name: string; count: number }[] };
    };
    const values = await page
      .locator(".defender .unit > .unit-head input")
      .evaluateAll((all) => all.map((each) => (each as HTMLInputElement).value || "1"));
    assert.deepEqual(
      values,
      units.defender.flatMap(({ name, count }) => [name, String(count)]),
    );
    assert.deepEqual(values.slice(2, 6), ["Orc", "4", "Wolf", "1"]);
  });

  pageTest("a large macro workbook offers its sheets, and a bad row stays to be mended", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Rosters");
    const sheets = {
      Notes: [["Balance, March"]],
      Heroes: [header, ["Mira", 9, 1, 9]],
      Monsters: [
        [...header, "colour"],
        ["Troll, old", 9.5, 1, 9, "green"],
        ["Dragon", "tbd", 3, 20],
      ],
    };
    await openFile(page, "Open a roster", write("balance.xlsm", workbook(sheets, randomBytes(900_000))));
    await shows(page, ".choosing", /HeroesMonstersAll of them/);
    assert.doesNotMatch(await page.locator(".choosing").innerText(), /Notes/);
    await press(page, "Monsters");
    await holds(
      rosterText(page),
      'name,attack,defence,health,colour\n"Troll, old",9.5,1,9,green\nDragon,tbd,3,20,\n',
    );
    await shows(page, ".roster .warning", "colour");
    await shows(page, ".roster .mistake", /Dragon.*tbd/);
    await press(page, "Line 3");
    await page.keyboard.type("Dragon,70,3,20");
    await shows(page, ".roster .badge", /^2 units$/);
    await press(page, "Fight");
    await pick(page.getByLabel("Find the defender"), "dragon");
    await answers(page, "Knight v Dragon");
  });

  pageTest(
    "XML is read in the encoding that it declares, and a sheet in the one that is chosen",
    async (page) => {
      await knightAgainstOrc(page);
      const xml =
        '<?xml version="1.0" encoding="ISO-8859-1"?>\n<all><npc name="Wächter" attack="9" defence="1" health="9"/></all>';
      await openFile(page, "Open", write("npcs.xml", Buffer.from(xml, "latin1")));
      await shows(page, ".roster .badge", "1 unit");
      await openFile(
        page,
        "Open a roster",
        write("old.csv", Buffer.from(`${header.join(";")}\nÉpéiste;9;1;9\n`, "latin1")),
      );
      await press(page, "Western European");
      await shows(page, "[aria-label='old.csv'] .badge", "1 unit");
      await press(page, "Fight");
      await pick(page.getByLabel("Find the attacker"), "wach");
      await pick(page.getByLabel("Find the defender"), "epe");
      await answers(page, "Wächter v Épéiste");
    },
  );

  pageTest(
    "a scenario opens together with its ruleset, and its roster or that roster's map",
    async (page) => {
      await knightAgainstOrc(page);
      const sides = "attacker: knight\ndefender: 2 goblins\n";
      const plain = write("raid.yaml", `ruleset: ./sure.yaml\nroster: data/troops.csv\n${sides}`);
      const ruleset = write("sure.yaml", sureRuleset);
      await openFile(page, "Open", plain, ruleset);
      await shows(page, ".notice", /troops.csv.*open them together/);
      const mapped = write(
        "mapped.yaml",
        `ruleset: sure.yaml\nroster: {file: own.csv, columns: {life: health}}\n${sides}`,
      );
      for (const files of [
        [plain, write("troops.csv", sureUnits)],
        [mapped, write("own.csv", sureUnits.replace("health", "life"))],
      ]) {
        await openFile(page, "Open", ruleset, ...files);
        await answers(page, /^Knight100%89$/, ".entries tr");
        await pick(page.locator(".defender").getByLabel("Add a unit"), "ogre");
        await answers(page, "Ogre", ".entries");
      }
    },
  );

  pageTest("Best and Matrix buy from the user's roster, and take their budget from it", async (page) => {
    const hero = { name: "Hero", health: "20", armor_class: "10", attack_bonus: "0", damage_dice: "1d4" };
    const units =
      "name,health,armor_class,attack_bonus,damage_dice,cost\nPike,9,10,2,1d6,3\nLance,20,12,4,1d8,7\n";
    const fight = brief(draft([hero], [hero]));
    await openState(page, { view: "best", ruleset: "dnd5e", ...withRoster(units, { fight }) });
    await answers(page, /Pike|Lance/, ".podium li:first-child");
    assert.equal(await page.getByLabel("Budget").getAttribute("placeholder"), "14");
    await press(page, "Matrix");
    await page.getByLabel("Equal cost").check();
    assert.equal(await page.getByLabel("Budget").getAttribute("placeholder"), "14");
  });

  pageTest("Best pays the cost that was typed, and counts a unit's gear", async (page) => {
    const priced = sureRuleset.replace("damage:", "  price: {type: whole, role: cost, default: 1}\ndamage:");
    const items = [
      { name: "Axe", slot: "", cost: "", effects: [{ stat: "attack", how: "add" as const, value: "11" }] },
    ];
    const fight = { ...draft([{ unit: "goblin", gear: "Axe" }], [{ unit: "ogre" }]), items };
    const best = { mode: "army", armyBudget: "5", from: "goblin", metric: "attacker_win" };
    await openState(page, {
      view: "fight",
      ruleset: null,
      source: priced,
      ...withRoster(sureUnits.replace("cost", "price"), { fight, best }),
    });
    await fill(page, { "attacker.price": 4 });
    await press(page, "Best");
    await answers(page, /Goblin.*Costs 4.*100%/, ".podium li:first-child");
  });

  pageTest("loadouts, axes and Solve follow a unit as it moves, and go when it does", async (page) => {
    const tanks = { path: "attacker.2.count", value: "5" };
    const work = {
      loadouts: [{ name: "Five ogres", changes: [tanks] }],
      axes: [{ ...tanks, value: "1,2" }],
      goal: { ...tanks, value: "attacker_win>=90%" },
    };
    await openSure(
      page,
      "compare",
      draft([{ unit: "goblin" }, { unit: "ogre" }], [{ unit: "knight", count: "2" }]),
      work,
    );
    const chosen = page.locator(".controls .change option:checked").first();
    await press(page, "Move Ogre earlier");
    assert.equal(await chosen.innerText(), "Ogre: count");
    await press(page, "Sweep");
    assert.equal(await chosen.innerText(), "Ogre: count");
    await page.getByLabel("Solve").check();
    await press(page, "Move Ogre later");
    assert.equal(await chosen.innerText(), "Ogre: count");
    await press(page, "Compare");
    await press(page, "Remove Ogre");
    await answers(page, "More");
    assert.doesNotMatch(await page.locator(".results").innerText(), /Five ogres/);
    await press(page, "Undo");
    await answers(page, "Five ogres");
    await holds(field(page, "defender.count"), "2");
  });
}
