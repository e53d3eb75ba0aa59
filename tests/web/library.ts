import assert from "node:assert/strict";

import { fragmentOf } from "../../apps/web/src/state/link";
import {
  address,
  answers,
  battlecalc,
  chooseFrom,
  chooseGame,
  coinRuleset,
  downloaded,
  draft,
  field,
  fill,
  holds,
  knightAgainstOrc,
  newTab,
  openFile,
  openGame,
  openKept,
  openSure,
  pageTest,
  pick,
  press,
  shows,
  sureRuleset,
  write,
  writeRuleset,
} from "./harness";

export function libraryTests() {
  pageTest("a game of your own outlasts a friend's link that is edited in another tab", async (page) => {
    await page.goto(address);
    await press(page, "Your own game");
    await writeRuleset(page, coinRuleset);
    await answers(page, "66.67%");
    const theirs = await newTab(
      page,
      `${address}#${fragmentOf({ view: "fight", ruleset: null, source: sureRuleset, work: {} })}`,
    );
    await field(theirs, "attacker.attack").press("ArrowUp");
    await answers(theirs, "in 2 rounds");
    const later = await page.context().newPage();
    await page.close({ runBeforeUnload: true });
    await theirs.close({ runBeforeUnload: true });

    await later.goto(address);
    await answers(later, "in 2 rounds");
    await chooseFrom(later, "Game", "coin");
    await answers(later, "66.67%");
  });

  pageTest("an older tab neither loses nor undoes what another has typed", async (page) => {
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Paladin" });
    await press(page, "Matrix");
    // A tab that sleeps hears nothing of the others.
    await page.addInitScript(() => {
      for (const name of ["storage", "focus"])
        addEventListener(name, (event) => event.stopImmediatePropagation());
    });
    await page.reload();
    await answers(page, "Paladin");

    const other = await newTab(page);
    await press(other, "Rosters");
    await press(other, "Write a roster");
    await other.getByLabel("Roster", { exact: true }).press("ControlOrMeta+End");
    await other.keyboard.type("Troll,9,1,9");
    await fill(other, { "attacker.name": "Templar" });
    await other.close({ runBeforeUnload: true });

    await page.getByLabel("Average both striking orders").check();
    await answers(page, "Troll");
    await press(page, "Undo");
    await press(page, "Undo");
    await shows(page, ".notice", "changed elsewhere");
    await page.reload();
    await answers(page, "Troll");
    await holds(field(page, "attacker.name"), "Templar");
  });

  pageTest("a link opens as a new fight, once, and Back returns to your own", async (page) => {
    await openGame(page, "risk");
    await page.getByLabel("Name of this fight").pressSequentially("Kamchatka");
    const link = `${address}#${fragmentOf({ view: "fight", ruleset: "risk", work: { fight: draft([{ armies: "1" }], [{ armies: "1" }]) } })}`;
    await page.goto(link);
    await answers(page, "41.67%");
    await page.goBack();
    await answers(page, "Kamchatka", ".eyebrow");

    // Once it has been edited it is the user's, and the link gives a fresh one.
    await page.goto(link);
    await fill(page, { "attacker.armies": 2 });
    await answers(page, "75.42%");
    await page.goto(link);
    await answers(page, "41.67%");
    await press(page, "battlecalc: all games");
    assert.deepEqual((await page.locator(".library b").allInnerTexts()).sort(), [
      "1 armies v 1 armies",
      "2 armies v 1 armies",
      "Kamchatka",
    ]);
  });

  pageTest("fights are named, copied, reopened and deleted, and Undo brings one back", async (page) => {
    await knightAgainstOrc(page);
    await chooseFrom(page, "Your fights", "Copy this fight");
    await fill(page, { "attacker.name": "Squire" });
    await chooseFrom(page, "Your fights", "Knight v Orc");
    await answers(page, "Knight wins");
    await press(page, "battlecalc: all games");
    await press(page, "Delete Copy of Knight v Orc");
    assert.deepEqual(await page.locator(".library b").allInnerTexts(), ["Knight v Orc"]);
    await press(page, "Undo");
    await openKept(page, "Your fights", "Copy of");
    await answers(page, "Squire wins");
  });

  pageTest(
    "a second roster leaves the party from the first as it was, and so does taking that away",
    async (page) => {
      await openSure(page, "fight", draft([{ unit: "knight" }], [{ unit: "ogre" }]));
      await press(page, "Rosters");
      await openFile(page, "Open a roster", write("more.csv", "name,health,attack\nKnight,1,1\nImp,4,0\n"));
      await shows(page, "[aria-label='more.csv'] .badge", "2 units");
      await press(page, "Fight");
      await pick(page.locator(".defender").getByLabel("Add a unit"), "imp");
      // Three blows for the ogre, who deals 6, and one for the imp.
      await answers(page, /^Knight100%164$/, ".entries tr");
      await press(page, "Rosters");
      await press(page, "Take units.csv out of this fight");
      await press(page, "Fight");
      await answers(page, /^Knight100%164$/, ".entries tr");
    },
  );

  pageTest("Ctrl+Z in a search box undoes its typing, and never an edit in another game", async (page) => {
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Paladin" });
    await chooseGame(page, "twilight-imperium");
    const box = page.locator(".attacker").getByLabel("Add a unit");
    await pick(box, "cruiser");
    await box.pressSequentially("dread");
    await box.press("ControlOrMeta+z");
    assert.notEqual(await box.inputValue(), "dread");
    assert.equal(await page.locator(".attacker .unit").count(), 4);
    await box.press("Escape");
    await box.press("ControlOrMeta+z");
    await box.press("ControlOrMeta+z");
    assert.equal(await page.locator(".attacker .unit").count(), 3);
    await chooseGame(page, "theresmore");
    await answers(page, "Paladin wins");
  });

  pageTest(
    "a bought army keeps its edited stats, the rest stay home, and an old answer cannot be used",
    async (page) => {
      await openSure(
        page,
        "best",
        draft([{ unit: "goblin", attack: "12" }, { unit: "knight" }], [{ unit: "ogre" }]),
      );
      await page.getByLabel("Budget").fill("10");
      await page.getByLabel("Aim").selectOption("attacker_win");
      // As the roster has it, one goblin would lose.
      await answers(page, /Goblin.*100%/, ".podium li:first-child");
      await page.getByLabel("Budget").fill("lots");
      await page.locator(".results.stale .podium [aria-disabled=true]").first().waitFor();
      await page.getByRole("radiogroup", { name: "Side" }).getByLabel("Defender").check();
      await page.locator(".podium").waitFor({ state: "detached" });
      await page.getByRole("radiogroup", { name: "Side" }).getByLabel("Attacker").check();
      await page.getByLabel("Budget").fill("10");
      await page.getByRole("button", { name: "Use", exact: true }).first().click();
      await holds(page.getByLabel("Attacker: Attack").or(page.getByLabel("Goblin: Attack")), "12");
      // The file runs as it is, and gives the knight back though it has no roster.
      const saved = write("home.yaml", await downloaded(page, "Save"));
      assert.match(battlecalc("run", saved), /^Goblin wins 100%/);
      await openFile(page, "Open", saved);
      await shows(page, "[aria-current=page]", "Fight");
      await press(page, "Send Knight into the fight");
      await press(page, "Fight");
      await answers(page, /^Goblin.*Knight/, ".entries tbody");
    },
  );
}
