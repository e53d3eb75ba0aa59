import assert from "node:assert/strict";

import {
  address,
  copied,
  answers,
  chooseGame,
  coinAddress,
  coinRuleset,
  downloaded,
  draft,
  field,
  fill,
  holds,
  openFile,
  openGame,
  openReport,
  openState,
  openSure,
  pick,
  write,
  withRoster,
  knightAgainstOrc,
  pageTest,
  press,
  shows,
} from "./harness";

export function viewTests() {
  pageTest("Compare sets loadouts side by side, and then games", async (page) => {
    await knightAgainstOrc(page, "0");
    await press(page, "Compare");
    await page.getByLabel("Measure").selectOption("duration");
    await page.getByLabel("More attack: value").fill("85");
    // Two blows of 50 take 3 turns, where four of 25 take 7.
    await shows(page, ".changes td", /^3\s-4$/);
    await answers(page, /^Duration.* in turns$/, ".changes td");
    await page.getByLabel("More attack: value").fill("much");
    await shows(page, ".loadout .mistake", "much");
    await page.getByLabel("Mechanics of games").check();
    await page.getByRole("checkbox", { name: /Wesnoth/ }).check();
    await answers(page, /wesnoth/i, "th");
    await answers(page, /^\+\d.*%$/, "td");
    await answers(page, /\w+ \w+ \w+/, "td small");
    await answers(page, "The Battle for Wesnoth (wesnoth)", ".workings");
    assert.doesNotMatch(await page.locator(".results").innerText(), /(?<!\()(theresmore|wesnoth)|\w_\w/);
    await shows(await openReport(page), "main th", /wesnoth/i);
  });

  pageTest("Sweep draws lines and a heat map with tooltips", async (page) => {
    await knightAgainstOrc(page, "0");
    await press(page, "Sweep");
    await page.getByLabel("Measure").selectOption("duration");
    await page.getByLabel("Axis 1: value").fill("55,80");
    await page.getByLabel("Axis 2: value").fill("30,35");
    // 100 health falls to 4, 2, 5 and 3 blows.
    await shows(page, ".plot [aria-label=text]", /^7935$/);
    assert.equal(await page.locator(".plot [aria-label=line] path").count(), 2);
    await page.locator(".plot [aria-label=cell] > *").last().hover({ force: true });
    await shows(page, "[aria-label=tip]", /80.*35.*: 5/);
    await page.getByLabel("Axis 2: value").fill("30..lots");
    await shows(page, '.change:has([aria-label="Axis 2: value"]) .mistake', "lots");
  });

  pageTest("a unit that both sides have is told apart by its side", async (page) => {
    await openSure(page, "sweep", draft([{ unit: "knight" }], [{ unit: "knight" }]));
    const chosen = await page.locator(".change option:checked").allTextContents();
    assert.deepEqual(chosen, ["Attacker's Knight: attack", "Defender's Knight: attack"]);
  });

  pageTest("Weights gives stats in words, and leaves out those that change nothing", async (page) => {
    await openSure(page, "sweep", draft([{ unit: "knight" }], [{ unit: "ogre" }]), {
      sweep: "weights",
      metric: "duration",
    });
    // Only a 13th point of health outlasts three blows of 4.
    await answers(page, /changes nothing: \d+\.$/, "p");
    assert.deepEqual(await page.locator(".results td:first-child").allInnerTexts(), ["Defender health"]);
  });

  pageTest("a long ranking that starts with sure wins draws the closest fights", async (page) => {
    const rivals = Array.from({ length: 50 }, (_, at) => `Aim ${2 * at},1,${2 * at}%`);
    const harmless = Array.from({ length: 20 }, (_, at) => `Dummy ${at},1,0`);
    const units = ["name,health,aim", ...harmless, ...rivals].join("\n");
    await openState(page, {
      view: "matrix",
      ruleset: null,
      source: coinRuleset,
      ...withRoster(units, { matrix: "attacker" }),
    });
    await answers(page, "The 20 closest fights of 70");
    await shows(page, ".plot text", "Aim 98");
  });

  pageTest("Solve answers in a sentence, and its button applies the answer", async (page) => {
    await knightAgainstOrc(page, "0");
    await press(page, "Sweep");
    await page.getByLabel("Solve").check();
    await page.getByLabel("Measure to reach").selectOption("duration");
    await holds(page.getByLabel("Bound"), "<=");
    await shows(page, ".sentence", "turns (now 7)");
    await page.getByLabel("Target").fill("3");
    // Two blows of 85 − 35 fell 100 health.
    await answers(page, /^[^_]*\b85\b[^_]*$/, ".headline");
    await page.reload();
    await shows(await openReport(page), ".headline", "85");
    await press(page, "Set Knight's attack to 85");
    await holds(field(page, "attacker.attack"), "85");

    await chooseGame(page, "cursebreaker");
    await page.getByLabel("Solve").check();
    await answers(page, /^[^_−-]*accuracy[^_−-]*$/i, ".headline");
  });

  pageTest("Matrix plays a roster against itself and ranks it", async (page) => {
    await page.goto(coinAddress);
    await press(page, "Matrix");
    await shows(page, ".results tbody tr:first-child", "Épéiste");
    assert.equal(await page.locator(".plot [aria-label=cell] > *").count(), 9);
    // The Novice's mirror match: 0.25 / (0.5 - 0.0625).
    await shows(page, ".plot [aria-label=text] text", "57%");
    assert.match(await downloaded(page, "Ranking CSV"), /^rank,.*\n1,Épéiste/);
    assert.equal((await downloaded(page, "Matchups CSV")).trim().split("\n").length, 1 + 9);
  });

  pageTest("a percentile can be swept, and a fight shows its usual ones", async (page) => {
    await knightAgainstOrc(page);
    await answers(page, "80% from 7 to 9 turns", "figcaption");
    await press(page, "Sweep");
    await page.getByLabel("Measure").selectOption("duration_p90");
    await press(page, "Remove axis 2");
    await page.getByLabel("Axis 1: value").fill("60");
    await answers(page, /^609$/, "tr");
    await answers(page, /90.*turns/, "th");
  });

  pageTest("gear is listed, worn and searched, and the best of it put on", async (page) => {
    await openSure(page, "fight", draft([{ unit: "knight" }], [{ unit: "ogre" }]));
    await answers(page, "in 3 rounds");
    const items = "name,slot,cost,attack\nDagger,weapon,10,2\nAxe,weapon,50,8\nRing,ring,5,1\n";
    await openFile(page, "Open items", write("items.csv", items));
    await pick(page.getByLabel("Gear for Knight"), "dagger");
    await answers(page, "in 2 rounds");
    await pick(page.getByLabel("Gear for Knight"), "axe");
    await answers(page, /in 1 round/);
    assert.deepEqual(await page.locator(".worn").allInnerTexts(), ["Axe"]);

    await page.locator(".item summary", { hasText: "Axe" }).click();
    await fill(page, { "items.2.name": "Maul" });
    await shows(page, ".worn", "Maul");
    const saved = write("geared.yaml", await downloaded(page, "Save"));
    await press(page, "Reset");
    await openFile(page, "Open", saved);
    await shows(page, ".worn", "Maul");

    await press(page, "Best");
    await page.getByLabel("Aim").selectOption("duration");
    await page.getByLabel("Budget").fill("20");
    await answers(page, /^Dagger\s*Costs 10/, ".podium li:first-child");
    await answers(page, "2 rounds", ".podium .score");
    await page.reload();
    assert.match(await downloaded(page, "CSV"), /^1,Dagger,10/m);
    await shows(await openReport(page), ".podium", "Dagger");
    await page.getByRole("button", { name: "Use" }).first().click();
    await shows(page, ".worn", "Dagger");
  });

  pageTest("Best buys an army within a budget", async (page) => {
    await openSure(page, "best", draft([{ unit: "goblin" }], [{ unit: "ogre" }]));
    assert.ok(await page.getByRole("checkbox", { name: "Knight" }).isChecked());
    await page.getByLabel("Budget").fill("30");
    // A knight wins with 4 health left. Three goblins deal 3 + 3 + 2 + 2 + 1 + 1, and the last is left with 1.
    await page.getByLabel("Aim").selectOption("attacker_health_left");
    await answers(page, /^1? ?Knight/, ".podium li:first-child");
    await page.getByRole("button", { name: "Use" }).first().click();
    await holds(page.locator(".attacker").getByRole("combobox", { name: /Change unit|Find the/ }), "Knight");
  });

  pageTest("Best asks for a budget that it lacks, and searches a large roster", async (page) => {
    const knight = { health: "9", armor_class: "9", attack_bonus: "1", damage_dice: "1d4" };
    await openGame(page, "dnd5e", { fight: draft([knight], [knight]) });
    await press(page, "Best");
    await shows(page, ".controls", "What should I wear?");
    await page.getByLabel("Army").check();
    await shows(page, ".controls", "Give a budget");
    assert.equal(await page.locator(".problems").count(), 0);
    await pick(page.getByLabel("Add a unit to buy"), "ogre");
    assert.deepEqual(await page.locator(".chips .chip").allInnerTexts(), ["Ogre"]);
    await page.getByLabel("Budget").fill("450");
    await answers(page, "Ogre", ".podium");
  });

  pageTest("every game opens by its name on a working example", async (page) => {
    await page.goto(address);
    await shows(page, ".games", "Your own game");
    assert.doesNotMatch(await page.locator(".games").innerText(), /\w-game/);
    for (const title of (await page.locator(".cards h3 button").allInnerTexts()).slice(0, -1)) {
      assert.match(title, /^[A-Z]/);
      await press(page, title);
      await answers(page, `· ${title}`, ".eyebrow");
      assert.equal(await page.locator("[aria-label=Game] :checked").innerText(), title);
      await page.goBack();
    }
  });

  for (const [view, text] of [
    ["Compare", "More attack"],
    ["Sweep", /turns/i],
    ["Matrix", "Orc"],
  ] as const) {
    pageTest(`${view} keeps its work through a reload, a link and undo, and downloads it`, async (page) => {
      await knightAgainstOrc(page);
      const title = await page.locator("[aria-label=Game] :checked").innerText();
      await press(page, view);
      const measure = page.getByLabel("Measure");
      await measure.selectOption("duration");
      await page.reload();
      await answers(page, /turns/i);
      const link = await copied(page, "Copy Link", "Link copied");
      await press(page, "Undo");
      await holds(measure, "");
      await page.goto(link);
      await holds(measure, "duration");
      assert.match(await downloaded(page, view === "Matrix" ? "Matchups CSV" : "CSV"), /^.*\bduration\b/);
      const report = await openReport(page);
      await shows(report, "h1", title);
      await shows(report, "main table", text);
    });
  }
}
