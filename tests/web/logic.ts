import assert from "node:assert/strict";
import { test } from "node:test";

import { barsOf } from "../../apps/web/src/charts/binning";
import { inlineRuleset } from "../../apps/web/src/editor/yaml-text";
import { briefChance, formatChance, formatNumber } from "../../apps/web/src/results/format";
import { search } from "../../apps/web/src/state/search";
import { plainField } from "../../apps/web/src/state/settings";
import { suggestedAxis } from "../../apps/web/src/state/suggestions";

export function logicTests() {
  test("a chance is 0% or 100% only when exactly that", () => {
    const chances = [0, 1e-9, 0.00004, 0.58979, 0.9998, 1 - 1e-9, 1];
    assert.deepEqual(chances.map(formatChance), [
      "0%",
      "<0.0001%",
      "0.004%",
      "58.98%",
      "99.98%",
      ">99.9999%",
      "100%",
    ]);
    assert.deepEqual(chances.map(briefChance), ["0%", "<1%", "<1%", "59%", ">99%", ">99%", "100%"]);
  });

  test("a number keeps about four figures, and a whole one all of them", () => {
    assert.deepEqual([4.01062, 67.5, 1234567, -0.012345].map(formatNumber), [
      "4.011",
      "67.5",
      "1234567",
      "-0.01235",
    ]);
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
    const found = (query: string) => search(names, query).map(({ name }) => name);
    assert.deepEqual(found("warr"), ["Warrior", "Ice warrior"]);
    assert.deepEqual(found("war"), ["Warrior", "Warship", "War elephant", "Ice warrior", "Dwarf"]);
    assert.deepEqual(found("el war"), ["War elephant"]);
    assert.deepEqual(found("wshp"), ["Warship"]);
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
