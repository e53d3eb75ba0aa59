import assert from "node:assert/strict";

import { strToU8, zipSync } from "fflate";

import {
  answers,
  field,
  fill,
  holds,
  knightAgainstOrc,
  openFile,
  openGame,
  pageTest,
  pick,
  press,
  serve,
  shows,
  write,
} from "./harness";

/** The least that a workbook of one sheet may hold. */
function workbook(rows: (string | number)[][]): Uint8Array {
  const cell = (value: string | number) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const relation = (type: string, target: string) =>
    strToU8(
      `<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`,
    );
  const data = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  return zipSync({
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "units.xml"),
    "xl/workbook.xml": strToU8(
      '<workbook xmlns:r="r"><sheets><sheet name="Units" r:id="r1"/></sheets></workbook>',
    ),
    "xl/units.xml": strToU8(`<worksheet><sheetData>${data}</sheetData></worksheet>`),
  });
}

export function truthTests() {
  pageTest("a workbook opens as a roster that can be edited, with its notes", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Matrix");
    const rows = [
      ["name", "attack", "defence", "health", "cost", "colour"],
      ["Troll, old", 9, 1, 9, 5, "green"],
    ];
    await openFile(page, "Open a roster", write("mine.xlsx", workbook(rows)));
    await shows(page, ".notice", "colour");
    await holds(page.getByLabel("Roster"), 'name,cost,attack,defence,health\n"Troll, old",5,9,1,9\n');
  });

  pageTest("a sheet's unknown column and left-out row are noted", async (page) => {
    await knightAgainstOrc(page);
    await press(page, "Matrix");
    const sheet = "name,attack,defence,health,colour\nTroll,9,1,9,green\nBosses,,,,\nImp,2,1,3,red\n";
    await openFile(page, "Open a roster", write("mine.csv", sheet));
    await shows(page, ".controls .warning", "colour");
    await shows(page, ".controls .warning", /left out|Bosses/);
    await press(page, "Fight");
    await pick(page.getByLabel("Find the defender"), "tro");
    await answers(page, "Knight v Troll");
  });

  pageTest("a huge number is marked at its field", async (page) => {
    await knightAgainstOrc(page);
    await page.getByLabel("Simulated").check();
    await fill(page, { "attacker.attack": 1, "defender.attack": 1, "attacker.health": "1e11" });
    for (const huge of ["1e11", "1e15", "1e400"]) {
      await fill(page, { "defender.health": huge });
      await page.locator(".results.stale[aria-busy=false]").waitFor();
      await shows(page, '.control:has([name="defender.health"][aria-invalid=true]) .mistake', /limit|finite/);
    }
  });

  pageTest("part of a name takes the best match, and an army keeps its name", async (page) => {
    await openGame(page, "theresmore-game");
    const unit = page.locator(".attacker").getByLabel("Change unit").first();
    await unit.click();
    await page.keyboard.type("warr");
    await page.keyboard.press("Enter");
    await holds(unit, "Warrior");
    await page.keyboard.type("spear");
    await page.keyboard.press("Enter");
    await holds(unit, "Spearman");
    // The army has those two already, and may list a unit only once.
    await pick(unit, "archer");
    await pick(page.getByLabel("Choose a whole side"), "ancient hide");
    await page.reload();
    await holds(page.getByLabel("Choose a whole side"), "Ancient hideout");
    await press(page, "Matrix");
    await answers(page, "Cave bats", "td");
  });

  pageTest("on a phone, the bar says when the answer is out of date", async (page) => {
    await page.setViewportSize({ width: 390, height: 740 });
    await knightAgainstOrc(page);
    await fill(page, { "attacker.attack": "x" });
    await shows(page, ".glance", "out of date");
    await fill(page, { "attacker.attack": "60" });
    await shows(page, ".glance", "Knight wins");
  });

  pageTest("when the server is back, Try again answers", async (page) => {
    const first = await serve("--ruleset", "theresmore");
    await page.goto(first.url);
    await answers(page, /./);
    await first.end();
    await fill(page, { "attacker.name": "Patient" });
    await shows(page, ".problems", "does not answer");
    assert.equal(await field(page, "attacker.name").getAttribute("aria-invalid"), null);
    await serve("--port", new URL(first.url).port);
    await press(page, "Try again");
    await answers(page, "Patient");
    assert.equal(await page.locator(".problems").count(), 0);
  });

  pageTest("on a phone, no figure, choice or chart's label is cut off", async (page) => {
    await page.setViewportSize({ width: 375, height: 740 });
    const whole = async (text: string) => {
      await answers(page, text);
      const clipped = await page
        .locator(".scroll, .chips")
        .evaluateAll((boxes) =>
          boxes
            .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
            .map((box) => box.textContent),
        );
      assert.deepEqual(clipped, []);
      assert.doesNotMatch((await page.locator(".plot").allTextContents()).join(), /…/);
    };
    await openGame(page, "cursebreaker");
    await whole("Sustained kills");
    await press(page, "Compare");
    await whole("More melee protection");
    await page.getByLabel("Mechanics of games").check();
    await whole("Mirror matches");
  });

  pageTest("the blow-by-blow table fits a phone", async (page) => {
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Sir Bedivere", "defender.name": "Thunderlizard" });
    await page.getByText("Blow by blow").click();
    await answers(page, "Thunderlizard hits", ".sample table");
    for (const width of [320, 375, 430]) {
      await page.setViewportSize({ width, height: 740 });
      const spare = await page
        .locator(".sample .scroll")
        .evaluate((box) => box.clientWidth - box.scrollWidth);
      assert.equal(spare, 0, `${width} px`);
    }
  });
}
