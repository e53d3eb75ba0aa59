#include "framework/engine/run.hpp"
#include "tests/formula/support.hpp"

namespace battlecalc::formula_tests {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) all += text;
  return all;
}

struct Wrong {
  std::string keys;  ///< They begin on line 3.
  std::string place;
  std::string cause;
};

void expect_refused(const std::vector<Wrong>& files) {
  for (const auto& [keys, place, cause] : files) {
    EXPECT_THAT(mistake_under(keys), AllOf(HasSubstr("game.yaml:" + place), HasSubstr(cause)))
        << keys.substr(0, 200);
  }
}

TEST(Mistakes, HaveAPlaceAnExcerptAndACaret) {
  EXPECT_EQ(mistake_under("damage: 2 * self.atack + 1"),
            "game.yaml:3:18: unknown stat 'atack'; did you mean 'attack'?\n"
            "2 * self.atack + 1\n"
            "         ^");
}

TEST(Mistakes, AreAllListedAtOnceAndEachOnlyOnce) {
  try {
    compiled(usual_stats +
             "let: {a: nothing, unused: 1 +}\nhit: a > target.a\ndamage: flor(a)\nschedul: rounds");
    FAIL();
  } catch (const BadInput& error) {
    EXPECT_EQ(error.problems().size(), 4) << error.what();
  }
}

TEST(Mistakes, OfSyntaxPointAtWhatDoesNotFit) {
  expect_refused({
      {"damage: 1 + * 2", "3:13", "expected a number"},
      {"damage: '1 + * 2'", "3:14", "expected a number"},
      {"damage: >-\n  1 +\n    2 + * 3", "5:9", "expected a number"},
      {"damage: 1 +\n  2 + * 3", "4:7", "expected a number"},
      {"damage: 2 self.attack", "3:11", "expected an operator"},
      {"damage: max(1, 2", "3:17", "never closed"},
      {"damage: if true then 1", "3:23", "expected 'else'"},
      {"damage: if(true, 1, 2)", "3:16", "if a > b then 1 else 0"},
      {"damage: 1\nhit: self.stance == \"low", "4:", "quote is never closed"},
      {"damage: 1\nhit: 1 < 2 < 3", "4:12", "a < b and b < c"},
      {"damage: 1\nschedule: {policy: rounds, attacks: max(1, 2)}", "4:", "needs quotes"},
      {"damage: (self.attack)d6", "3:22", "dice(self.count, 6)"},
      {"damage: 1\nhit: true && false", "4:11", "and, or, not"},
      {"damage:", "3:1", "needs a formula"},
  });
}

TEST(Mistakes, InNamesComeWithASuggestion) {
  expect_refused({
      {"damage: attack", "3:9", "self.attack or target.attack"},
      {"damage: slef.attack", "3:9", "before a dot comes self"},
      {"damage: flor(1)", "3:9", "did you mean 'floor'?"},
      {"damage: rules.luck", "3:15", "unknown rule 'luck'"},
      {"damage: 1\nhit: self.stance == hihg", "4:21", "did you mean 'high'?"},
      {"damage: 1\nhit: self.stance == 'hihg'", "4:21", "low or high"},
      {"tables: {t: {lwo: 1}}\ndamage: t(self.stance)", "3:14", "low or high"},
      {"damage: {policy: defence_ration}", "3:18", "did you mean 'defence_ratio'?"},
      {"damage: {policy: defence_ratio, attack: 1, defence: 1}", "3:9", "needs 'half_at'"},
      {"damage: 1\neffects: {target.slowed: true}", "4:11", "unknown key"},
      {"damage: 1\nheadline: atacker_win", "4:11", "did you mean 'attacker_win'?"},
      {"damage: 1\nlet: {d6: 1}", "4:7", "could not name"},
      {"damage: 1\nlet: {hit: 1}", "4:7", "has a meaning already"},
      {"damage: 1\nDamage: 2", "4:1", "amage"},
  });
}

TEST(Mistakes, OfTypeSayWhatWasExpected) {
  expect_refused({
      {"damage: 1 + (2 > 1)", "3:14", "expected a number"},
      {"damage: self.stance", "3:9", "this is a word"},
      {"damage: if 3 then 1 else 0", "3:12", "expected a condition"},
      {"damage: if true then 1 else false", "3:29", "expected a number"},
      {"damage: highest(3)", "3:17", "pool of dice"},
      {"damage: clamp(1, 2)", "3:9", "clamp(x, low, high)"},
      {"damage: 1\nhit: d20 + 5", "4:6", "this is a roll"},
      {"damage: 1\nhit: 80", "4:6", "from 0 to 1"},
      {"damage: 1\nschedule: {policy: rounds, limit: d6}", "4:35", "cannot be left to chance"},
      {"status: {mood: 0}\ndamage: 1\neffects: {self.mood: true}", "5:22", "expected a number"},
  });
}

TEST(Mistakes, OfOrderAndCyclesAreFound) {
  expect_refused({
      {"let: {a: b + 1, b: target.a}\ndamage: a", "3:", "a -> b -> a"},
      {"tables: {t: {1: t(1)}}\ndamage: t(1)", "3:17", "depends on itself"},
      {"damage: damage + 1", "3:9", "not known yet"},
      {"damage: 1\ncrit: hit", "4:7", "not known yet"},
      {"let: {x: if hit then d6 else d4}\nhit: x > 1\ndamage: x", "3:13", "not known yet"},
      {"let: {x: d6}\ndamage: x + repeat(2, x)", "3:10", "afresh"},
  });
}

TEST(Mistakes, ThatDependOnStatsNameTheFormulaAndTheValues) {
  EXPECT_THAT(
      mistake_under("let: {ratio: 1 + self.attack / target.zero}\ndamage: ratio"),
      HasSubstr("game.yaml:3:18: division by zero, in 'ratio' for the attacker, where self.attack is 3, "
                "target.zero is 0"));
  expect_refused({
      {"damage: 1\nhit: self.attack / 2", "4:6",
       "not 1.5, in 'hit' for the attacker, where self.attack is 3"},
      {"damage: 1\nhit: chance(self.attack)", "4:6", "from 0 to 1"},
      {"damage: dice(self.attack / 2, 6)", "3:9", "must be whole"},
      {"damage: sqrt(-self.attack)", "3:9", "root of a negative"},
      {"damage: uniform(self.attack, 1)", "3:9", "from 3 down to 1"},
      {"damage: self.attack ^ 1000", "3:9", "past the limit"},
      {"let: {die: d6 - 1}\nhit: die >= 0\ndamage: 6 / die", "5:9", "die is 0"},
      {"let: {bad: d6 / self.zero}\nhit: bad > 0\ndamage: bad", "3:12", "division by zero"},
      {"tables: {t: {5: 1}}\ndamage: t(self.attack)", "4:9", "no row for 3"},
      {"damage: 1\nschedule: {policy: rounds, attacks: -self.attack}", "4:37", "not -3"},
      {"damage: 1\nschedule: {policy: timed, interval: self.zero}", "4:37", "self.zero is 0"},
  });
}

TEST(Limits, RefuseWhatIsTooLargeAndPointAtIt) {
  std::string chain = "damage: n0\nlet:\n  n400: 1\n";
  std::string doubling = "damage: t0(1)\ntables:\n  t40: {1: self.attack}\n";
  for (int n = 0; n < 400; ++n) chain += "  n" + std::to_string(n) + ": n" + std::to_string(n + 1) + " + 1\n";
  for (int n = 0; n < 40; ++n) {
    const std::string next = "t" + std::to_string(n + 1) + "(1)";
    doubling += "  t" + std::to_string(n) + ": {1: " + next + " + " + next + "}\n";
  }
  expect_refused({
      {"damage: 1 + 1000000d1000000", "3:13", "too many dice"},
      {"damage: 1000d1000", "3:9", "too many dice"},
      {"damage: dice(self.attack * 1000, 6)", "3:9", "too many dice"},
      {"damage: uniform_whole(1, 1e11)", "3:9", "limit"},
      {"damage: 1e999", "3:9", "limit"},
      {"damage: " + repeated("(", 10'000) + "1" + repeated(")", 10'000), "3:74", "nested too deeply"},
      {"damage: 1 * " + repeated("-", 10'000) + "1", "3:", "nested too deeply"},
      {"damage: " + repeated("floor(", 10'000) + "1", "3:", "nested too deeply"},
      {"damage: 1\nhit: " + repeated("not ", 10'000) + "true", "4:", "nested too deeply"},
      {"damage: 1" + repeated(" + 1", 10'000), "3:", "longer than the limit"},
      {"damage: d6" + repeated("+d6", 1'000), "3:", "nested too deeply"},
      {chain, "", "nested too deeply"},
      {doubling, "", "limit of 100000 operations"},
  });
}

TEST(Limits, WhatIsTooMuchToSumIsStillRolled) {
  for (const auto& [keys, cause] :
       {std::pair{"damage: d5000 * d5000", "too many ways"},
        {"damage: floor(uniform(0, 1e30))", "too many ways"},
        {"let: {a: d200, b: d200}\nhit: a > b\ndamage: a + b", "limit of 20000 ways"}}) {
    const Ruleset ruleset = compiled(usual_stats + keys);
    EXPECT_THAT([&] { solve(ruleset); }, testing::ThrowsMessage<Refusal>(HasSubstr(cause)));
    EXPECT_GT(
        run(ruleset, fight_of(ruleset), {.method = Method::simulate, .trials = 50}).metrics["attacker_win"],
        0);
  }
}

TEST(Files, NeedHealthAndDamage) {
  EXPECT_THAT(mistake_in("stats: {attack: whole}"),
              AllOf(HasSubstr("role: health"), HasSubstr("needs 'damage'")));
  EXPECT_THAT(mistake_in("- 1"), HasSubstr("a ruleset is a map"));
}

TEST(Files, HaveTheirStatsChecked) {
  const auto with_stat = [](const std::string& stat) {
    return mistake_in("damage: 1\nstats:\n  health: {default: 5}\n  " + stat);
  };
  EXPECT_THAT(with_stat("luck: {type: hole}"), HasSubstr("did you mean 'whole'?"));
  EXPECT_THAT(with_stat("luck: {min: 1, default: 0}"), HasSubstr("at least 1"));
  EXPECT_THAT(with_stat("luck: {min: 2, max: 1}"), HasSubstr("no value is within"));
  EXPECT_THAT(with_stat("luck: {type: choice}"), HasSubstr("needs its options"));
  EXPECT_THAT(with_stat("luck: {default: self.luck}"), HasSubstr("depends on itself"));
  EXPECT_THAT(with_stat("luck: {default: self.health + d6}"), HasSubstr("left to chance"));
  EXPECT_THAT(with_stat("luck: {help: One, two}"), HasSubstr("needs quotes"));
  EXPECT_THAT(with_stat("hp: whole"), HasSubstr("another name for 'health'"));
  EXPECT_THAT(with_stat("unit: whole"), HasSubstr("scenarios use 'unit'"));
}

}  // namespace
}  // namespace battlecalc::formula_tests
