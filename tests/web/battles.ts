import assert from "node:assert/strict";

import {
  answers,
  downloaded,
  draft,
  field,
  fill,
  holds,
  openFile,
  openSure,
  pageTest,
  pick,
  press,
  shows,
  write,
} from "./harness";

const knights = (count: number) => [{ unit: "knight", count: String(count) }];

export function battleTests() {
  pageTest("counts step, and a side's order or the enemy's tactics decide who falls", async (page) => {
    await openSure(page, "fight", draft(knights(1), [{ unit: "ogre" }, { unit: "goblin" }]));
    await press(page, "One more Knight");
    // The ogre falls to the third blow, so both strike once, for 3 + 1, and the goblin falls to the fourth.
    await answers(page, /^Knight ×2100%1616$/, ".entries tr");
    await press(page, "Move Goblin earlier");
    await answers(page, /^Knight ×2100%1617$/, ".entries tr");
    await press(page, "Undo");
    await answers(page, /^Knight ×2100%1616$/, ".entries tr");
    await page.getByLabel("Attacker: Targets").selectOption("weakest");
    await answers(page, /^Knight ×2100%1617$/, ".entries tr");
  });

  pageTest("waves are added, keep their mistakes apart, and are saved with the tactics", async (page) => {
    await openSure(page, "fight", draft(knights(1), [{ unit: "goblin", count: "2" }]));
    await press(page, "Add a wave");
    await pick(page.getByRole("group", { name: "Wave 2" }).getByLabel("Change unit"), "ogre");
    await fill(page, { "defender.2.count": "lots", "tactics.defender": "last" });
    await shows(page, "[aria-label='Wave 2'] .unit > .mistake", "lots");
    await fill(page, { "defender.2.count": "1" });
    // Two rounds for the goblins, who deal 1, and three for the ogre, who deals 6.
    await answers(page, "in 5 rounds");
    await answers(page, /^Knight100%203$/, ".entries tr");

    const saved = write("waves.yaml", await downloaded(page, "Save"));
    await press(page, "Reset");
    await openFile(page, "Open", saved);
    await answers(page, /^OgreWave 2/, ".entries tr");
    await holds(field(page, "tactics.defender"), "last");
  });

  pageTest("the sample fight steps forward and back, with each unit's health", async (page) => {
    await openSure(page, "fight", draft(knights(1), [{ unit: "goblin", count: "2" }]));
    await shows(page, ".fighters li", /^Goblin 1 4 \/ 4$/);
    await press(page, "Step on");
    await shows(page, ".fighters .fallen", /^Goblin 1−4 0 \/ 4$/);
    await shows(page, ".fighters .acting", "Knight");
    await press(page, "Watch");
    await shows(page, ".fighters .fallen", "Goblin 2");
    await shows(page, ".fighters li", "9 / 10");
    await page.getByLabel("Step of the fight").press("Home");
    await shows(page, ".telling", "Before the first blow");
  });

  pageTest("losses are drawn where they vary", async (page) => {
    const fight = { ...draft(knights(3), [{ unit: "ogre", count: "4" }]), tactics: { defender: "random" } };
    await openSure(page, "fight", fight);
    await answers(page, ": losses", "figcaption");
  });

  pageTest("a named value and its formula survive Open, and can be swept", async (page) => {
    await openSure(page, "fight", draft(knights(1), knights(1)));
    const unit = "attack: 60, defence: 35, health: = 25 * level";
    const scenario = `ruleset: theresmore\nlet: {level: 2}\nattacker: {${unit}}\ndefender: {${unit}}\nrules: {variance: 0}\n`;
    await openFile(page, "Open", write("levels.yaml", scenario));
    await answers(page, "in 3 turns");
    await fill(page, { "let.level": 4 });
    await answers(page, "in 7 turns");
    assert.match(await downloaded(page, "Save"), /= 25 \* level/);
  });

  pageTest(
    "a slow answer shows an estimate first, a newer edit calls it off, and it can be stopped",
    async (page) => {
      await openSure(page, "fight", draft(knights(1), [{ unit: "goblin", count: "2" }]));
      // This holds back every full answer, and counts those that are called off.
      await page.evaluate(() => {
        const usual = fetch;
        window.fetch = async (input, init) => {
          if (input === "api/run" && !(init?.body as string).includes("simulate")) {
            init?.signal?.addEventListener("abort", () => (document.body.dataset.calledOff = "yes"));
            await new Promise((release) => addEventListener("release", release));
          }
          return usual(input, init);
        };
        addEventListener("release", () => (window.fetch = usual));
      });
      await press(page, "One more Goblin");
      await shows(page, ".results.rough", "in 3 rounds");
      await shows(page, ".progress", "A first estimate");
      await press(page, "One more Goblin");
      await page.locator("[data-called-off]").waitFor();
      await shows(page, ".results.rough", "in 4 rounds");
      await press(page, "Stop");
      await shows(page, ".problems", "only a first estimate");
      await page.evaluate(() => dispatchEvent(new Event("release")));
      await press(page, "Try again");
      await answers(page, "Exact", ".badge");
    },
  );
}
