import assert from "node:assert/strict";
import { test } from "node:test";

import { barsOf } from "../../apps/web/src/charts/binning";
import { briefChance } from "../../apps/web/src/charts/heat-map";
import { chanceText } from "../../apps/web/src/charts/style";
import { inlineRuleset, withVersion } from "../../apps/web/src/editor/yaml-text";
import { withoutCode, withoutCommands } from "../../apps/web/src/results/words";
import { countIn, search } from "../../apps/web/src/state/search";
import { plainField } from "../../apps/web/src/state/settings";
import { suggestedAxis } from "../../apps/web/src/state/suggestions";

export function logicTests() {
  test("a chance is 0% or 100% only when exactly that", () => {
    const chances = [0, 1e-9, 0.00004, 0.58979, 0.9998, 1 - 1e-9, 1];
    assert.deepEqual(chances.slice(2).map(chanceText), ["0.004%", "58.98%", "99.98%", ">99.99%", "100%"]);
    assert.deepEqual(chances.map(briefChance), ["0%", "<1%", "<1%", "59%", ">99%", ">99%", "100%"]);
  });

  test("a message loses its advice on commands, and a rule its code", () => {
    const messages = [
      "this is not UTF-8; save it so; name its encoding, as in --encoding windows-1252",
      "Stats that change nothing: 3; --list shows them.",
      "it has too many states; try --method simulate",
      "it needs a map; `battlecalc check --map` drafts it",
    ];
    assert.deepEqual(messages.map(withoutCommands), [
      "this is not UTF-8; save it so",
      "Stats that change nothing: 3.",
      "it has too many states; choose Simulated, under Method",
      "it needs a map",
    ]);
    assert.equal(withoutCode("An attack lands when true."), "Every attack lands.");
    assert.equal(
      withoutCode("when die >= target.armor_class"),
      "when die is at least the target's armor class",
    );
  });

  test("an old ruleset is marked as version 1 in any style, unless it says its own", () => {
    const texts = ["# Mine\n---\n  a: 1\n", '{"a": 1}', "a: 1\nVersion: 1\n"];
    assert.deepEqual(
      texts.map((text) => withVersion(text, 1)),
      ["# Mine\n---\n  version: 1\n  a: 1\n", '{"version": 1, "a": 1}', "a: 1\nVersion: 1\n"],
    );
  });

  test("a count is found before a name or after it", () => {
    for (const text of ["4 orcs", "4x orcs", "4 x orcs", "four orcs", "orcs x4", "orcs 4x", "orcs (4)"])
      assert.deepEqual(countIn(text), { count: "4", name: "orcs" }, text);
    assert.deepEqual(countIn("orc 4"), { count: undefined, name: "orc 4" });
  });

  test("a range is shared evenly among bars of one width", () => {
    const bars = barsOf([{ low: 0, high: 32, chance: 1 }]);
    assert.deepEqual(
      bars,
      Array.from({ length: 32 }, (_, low) => ({ low, high: low + 1, chance: 1 / 32 })),
    );
  });

  test("many whole numbers go the same count to each bar", () => {
    const bars = barsOf(Array.from({ length: 256 }, (_, at) => ({ low: at, high: at, chance: 1 / 256 })));
    assert.deepEqual(bars[1], { low: 10, high: 19, chance: 10 / 256 });
    assert.equal(
      bars.reduce((sum, bar) => sum + bar.chance, 0),
      1,
    );
  });

  test("a search puts the closest name first", () => {
    const names = ["Dwarf", "Ice warrior", "War elephant", "Warrior", "Warship"].map((name) => ({ name }));
    const found = (query: string) =>
      Object.values(search(names, query))
        .flat()
        .map(({ name }) => name);
    assert.deepEqual(found("warr"), ["Warrior", "Ice warrior"]);
    assert.deepEqual(found("war"), ["War elephant", "Warrior", "Warship", "Ice warrior", "Dwarf"]);
    assert.deepEqual(found("el war"), ["War elephant"]);
    assert.deepEqual(found("wshp"), []);
    assert.deepEqual(found("warships"), ["Warship"]);
  });

  test("a sweep's first range keeps within the stat's bounds, however close they are", () => {
    const range = (bounds: object) =>
      suggestedAxis({ path: "", owner: "", value: "35", field: plainField("x", "real", bounds) }).value;
    assert.equal(range({}), "23..47:2");
    assert.equal(range({ min: 35, max: 35 }), "35");
    assert.equal(range({ min: 35, max: 36 }), "35..35.3:0.05");
  });

  test("a scenario's own ruleset keeps the comments at its head and foot", () => {
    assert.equal(
      inlineRuleset(
        "ruleset:\r\n  # Head\r\n  \r\n  damage: 1 # Why\r\n\r\n  # Foot\r\n# Mine\r\nattacker: {}\r\n",
      ),
      "# Head\n\ndamage: 1 # Why\n\n# Foot\n",
    );
  });

  test("a scenario's own ruleset is found in block or flow style", () => {
    assert.equal(
      inlineRuleset("name: x\nruleset:\n  # Mine\n  stats:\n    a: 1\nattacker: {}\n"),
      "# Mine\nstats:\n  a: 1\n",
    );
    assert.equal(inlineRuleset('{"ruleset": {"name": "x"}, "attacker": {}}'), '{"name": "x"}\n');
    assert.equal(inlineRuleset("ruleset: risk\nattacker:\n  ruleset: {a: 1}\n"), undefined);
  });
}
