import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { battlecalc, hostileName, pageTest, shows, write } from "./harness";

const duel = `ruleset: theresmore
attacker: {name: "${hostileName}", attack: 60, defence: 40, health: 120}
defender: {name: "<!-- <script>", attack: 55, defence: 35, health: 100}
rules: {variance: 15%}
`;

const reports = [
  ["run duel.yaml --explain --log", `${hostileName} wins 100% of the time, in 8 turns`],
  ["compare duel.yaml other.yaml", "other"],
  ["compare --rulesets theresmore,polytopia", /polytopia/i],
  ["sweep duel.yaml --vary attacker.attack=40..80:10 --vary rules.variance=0,10%", "10%"],
  ["sweep duel.yaml --weights", /attack/i],
  ["matrix units.csv --ruleset coin.yaml", hostileName],
  ["plan --ruleset polytopia-game --attacker warrior,catapult --defender warrior", "May stay home: Warrior"],
] as const;

export function reportTests() {
  pageTest("each command's report opens from disk, with its charts, and names stay text", async (page) => {
    write("duel.yaml", duel);
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    write("other.yaml", duel.replace("60", "50"));
    for (const [command, text] of reports) {
      const html = battlecalc(...command.split(" "), "--format", "html");
      assert.match(html, /Copyright.*Observable/, "it keeps the libraries' licences");
      await page.goto(pathToFileURL(write("report.html", html)).href);
      await shows(page, "main", text);
      await page.locator(".plot svg rect, .plot svg path, .order li").first().waitFor({ state: "attached" });
      assert.equal(await page.locator("img").count(), 0);
      assert.doesNotMatch(await page.locator("main").innerText(), /NaN|undefined/);
    }
    assert.deepEqual(
      fetched.filter((url) => !url.endsWith("/report.html")),
      [],
    );
  });
}
