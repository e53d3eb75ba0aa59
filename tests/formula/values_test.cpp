#include "tests/formula/support.hpp"

namespace battlecalc::formula_tests {
namespace {

double value(const std::string& formula, const std::string& lets = "{}") {
  const Distribution values = spread_of(formula, lets);
  EXPECT_EQ(values.min(), values.max()) << formula;
  return values.min();
}

TEST(Arithmetic, BindsAsInMathematics) {
  EXPECT_EQ(value("2 + 3 * 4 - 6 / 2"), 11);
  EXPECT_EQ(value("10 - self.attack - 2"), 5);
  EXPECT_EQ(value("-self.attack ^ 2"), -9);
  EXPECT_EQ(value("2 ^ 3 ^ 2"), 512);
  EXPECT_EQ(value("2 ^ -1"), 0.5);
  EXPECT_EQ(value("1 + if self.attack > 3 then 10 else 20 + 1"), 22);
  EXPECT_EQ(chance_that("true or false and false"), 1);
  EXPECT_EQ(chance_that("not 1 > 2 and not false"), 1);
}

TEST(Arithmetic, TakesWhatASpreadsheetUserTypes) {
  EXPECT_EQ(value("=MAX(Self.Attack, 1e1) * 50% + .5"), 5.5);
  EXPECT_EQ(chance_that("self.attack = 3 AND self.attack <> 4"), 1);
  EXPECT_EQ(value("7%"), 0.07);
  EXPECT_EQ(value("2D1"), 2);
  EXPECT_EQ(value("Dégâts_Max", "{dégâts max: 4}"), 4);
}

TEST(Arithmetic, FunctionsGiveTheirTextbookValues) {
  EXPECT_EQ(value("floor(-2.5)"), -3);
  EXPECT_EQ(value("ceil(self.attack / 2)"), 2);
  EXPECT_EQ(value("round(2.5) * 10 + round(-2.5)"), 27);
  EXPECT_EQ(value("min(4, self.attack, 5) + max(1, 2, 0)"), 5);
  EXPECT_EQ(value("clamp(self.attack, 4, 9) + clamp(12, 4, 9)"), 13);
  EXPECT_EQ(value("abs(-4) + sqrt(9) + ln(1)"), 7);
  EXPECT_EQ(value("mod(-1, 3)"), 2);
  EXPECT_EQ(value("count(true, false, self.attack == 3)"), 2);
}

TEST(Arithmetic, IsNotFooledByRoundingError) {
  EXPECT_EQ(value("floor(0.29 * 100)"), 29);
  EXPECT_EQ(value("ceil(1.1 * 10 * 1.1 * 10)"), 121);
  EXPECT_EQ(value("round(1.005 * 100)"), 101);
  EXPECT_EQ(value("mod(0.3, 0.1)"), 0);
  EXPECT_EQ(chance_that("0.1 + 0.2 == 0.3 and not 0.1 + 0.2 > 0.3 and 0.1 + 0.2 - 0.3 <= 0"), 1);
  EXPECT_EQ(chance_that("1000000000000 > 999999999999"), 1);
}

TEST(Arithmetic, WorksOutOnlyWhatAConditionPicks) {
  EXPECT_EQ(value("if self.zero > 0 then ratio else 7", "{ratio: 1 / self.zero}"), 7);
  EXPECT_EQ(chance_that("self.zero == 0 or 1 / self.zero > 1"), 1);
  EXPECT_EQ(value("(if self.zero > 0 then bad else 1) + (if self.zero > 0 then bad else 1)",
                  "{bad: d6 / self.zero}"),
            2);
}

TEST(Names, AreSeenFromEitherSide) {
  const Ruleset game = compiled(usual_stats + R"(
let: {might: 2 * self.attack}
damage: 1000 * might + 100 * target.might + 10 * attacker.attack + defender.attack)");
  const Scenario fight = fight_of(game, {{"attack", 1}}, {{"attack", 4}});
  EXPECT_EQ(first_strike(game, fight, Side::attacker)->damage().mean(), 2814);
  EXPECT_EQ(first_strike(game, fight, Side::defender)->damage().mean(), 8214);
}

TEST(Tables, FindWordsExactlyAndNumbersBySteps) {
  const auto looked_up = [](const std::string& formula) {
    return strike_under(R"(
tables:
  by_stance: {Low: 1, HIGH: self.attack}
  by_level: {5: 3, 1: 2, 9: 4, else: 1}
  by_both: {low: 0, high: {true: 7, false: 8}}
damage: )" + formula)
        .damage()
        .mean();
  };
  EXPECT_EQ(looked_up("by_stance(self.stance)"), 3);
  EXPECT_EQ(looked_up("by_stance('low')"), 1);
  EXPECT_EQ(looked_up("1000 * by_level(0) + 100 * by_level(4.9) + 10 * by_level(5) + by_level(99)"), 1234);
  EXPECT_EQ(looked_up("by_both(self.stance, self.attack > 5)"), 8);
  EXPECT_NEAR(looked_up("by_level(d10)"), (4 * 2 + 4 * 3 + 2 * 4) / 10.0, tiny);
}

TEST(Dice, AreIndependentEachTimeTheyAreWritten) {
  EXPECT_NEAR(chance_of_exactly(spread_of("d6 + d6"), 7), 1.0 / 6, tiny);
  EXPECT_NEAR(chance_that("self.weapon == self.weapon"), 0.25, tiny);
  EXPECT_NEAR(spread_of("dice(self.attack, 2 * self.attack)").mean(), 10.5, tiny);
  EXPECT_NEAR(spread_of("dice(d3, 6)").mean(), 7, tiny);
  EXPECT_NEAR(spread_of("d6 * d4 - uniform_whole(-1, 5)").mean(), 3.5 * 2.5 - 2, tiny);
  EXPECT_EQ(value("dice(0, 6)"), 0);
}

TEST(Dice, ALongSumNeedsNoTableOfEveryThrow) {
  std::string sum = "d20";
  for (int die = 1; die < 30; ++die) sum += " + d20";
  EXPECT_NEAR(spread_of(sum).variance(), 30 * 399 / 12.0, 1e-8);
}

TEST(Dice, PoolsKeepTheirHighestOrLowest) {
  EXPECT_NEAR(spread_of("highest(2d20)").mean(), 13.825, tiny);
  EXPECT_NEAR(spread_of("lowest(2d20)").mean(), 7.175, tiny);
  EXPECT_NEAR(spread_of("highest(4d6, 3)").mean(), 15869 / 1296.0, tiny);
  EXPECT_NEAR(spread_of("lowest(4d6, 3)").mean(), 21 - 15869 / 1296.0, tiny);
  EXPECT_NEAR(chance_of_exactly(spread_of("nth_highest(3d6, 2)"), 6), 16 / 216.0, tiny);
  EXPECT_NEAR(chance_of_exactly(spread_of("count_at_least(5d6, 5)"), 2), 10 * 8 / 243.0, tiny);
  EXPECT_EQ(value("nth_highest(1d6, 2)"), 0);
}

TEST(NamedRolls, AreMadeOnce) {
  EXPECT_EQ(value("die - die", "{die: d20}"), 0);
  EXPECT_EQ(value("twice - die - die", "{die: d20, twice: 2 * die}"), 0);
  EXPECT_NEAR(chance_that("die > target.die", "{die: d6}"), 15 / 36.0, tiny);
  EXPECT_EQ(value("pool - highest(pool) - nth_highest(pool, 2) - lowest(pool)", "{pool: 3d6}"), 0);
  EXPECT_NEAR(chance_that("highest(pool) == lowest(pool)", "{pool: 3d6}"), 1 / 36.0, tiny);
}

TEST(NamedRolls, AreSharedByCritHitAndDamage) {
  const Strike strike = strike_under("let: {die: d6}\nhit: die >= 3\ncrit: die == 6\ndamage: die");
  EXPECT_NEAR(strike.hit_chance(), 4 / 6.0, tiny);
  EXPECT_NEAR(strike.crit_chance(), 1 / 6.0, tiny);
  EXPECT_NEAR(strike.damage().mean(), (3 + 4 + 5 + 6) / 6.0, tiny);
}

TEST(NamedRolls, CarryOnlyWhatSeveralPartsNeed) {
  const Ruleset game = compiled(usual_stats + R"(
let: {pool: 5d6, sixes: 'count_at_least(pool, 6)', extra: d100}
hit: sixes > 0
damage: sixes + extra * extra)");
  EXPECT_EQ(blow_in(game).shared_roll(context_of(fight_of(game), Side::attacker)).size(), 6);
}

TEST(NamedRolls, ThatLeadToTheSameAttackAreOne) {
  const Ruleset game = compiled(usual_stats + "let: {die: d20}\nhit: die > 8\ncrit: die > 18\ndamage: d6");
  const auto rolls = blow_in(game).shared_roll(context_of(fight_of(game), Side::attacker));
  ASSERT_EQ(rolls.size(), 3);
  EXPECT_NEAR(rolls[1].chance, 0.5, tiny);
}

TEST(Repeat, RollsItsNamesAfreshEachTime) {
  EXPECT_NEAR(chance_of_exactly(spread_of("repeat(4, die >= 5)", "{die: d6}"), 2), 6 * 4 / 81.0, tiny);
  EXPECT_NEAR(spread_of("repeat(d3, die * die)", "{die: d2}").mean(), 2 * 2.5, tiny);
  EXPECT_NEAR(spread_of("repeat(7, d6)").variance(), 7 * 35 / 12.0, 1e-10);
  EXPECT_EQ(value("repeat(self.zero, d6)"), 0);
}

TEST(RealRanges, StayExactThroughLinearStepsLimitsAndRounding) {
  EXPECT_EQ(spread_of("10 - 2 * uniform(1, 3) / 4"), Distribution::uniform(8.5, 9.5));
  EXPECT_NEAR(spread_of("max(1, uniform(0, 4))").mean(), 0.25 * 1 + 0.75 * 2.5, tiny);
  EXPECT_NEAR(spread_of("min(uniform(0, 4), d2)").mean(), (0.875 + 1.5) / 2, tiny);
  EXPECT_NEAR(chance_of_exactly(spread_of("floor(uniform(0.5, 3))"), 0), 0.2, tiny);
  EXPECT_NEAR(chance_of_exactly(spread_of("ceil(uniform(0.5, 3))"), 1), 0.2, tiny);
  EXPECT_NEAR(chance_of_exactly(spread_of("round(uniform(0, 2))"), 1), 0.5, tiny);
}

TEST(RealRanges, AreComparedExactly) {
  EXPECT_NEAR(chance_that("uniform(0, 30) > uniform(0, 10)"), 1 - 10 / 60.0, tiny);
  EXPECT_NEAR(chance_that("uniform(0, 2) < uniform(1, 3)"), 7 / 8.0, tiny);
  EXPECT_NEAR(chance_that("uniform(0, 10) >= 7"), 0.3, tiny);
  EXPECT_EQ(chance_that("uniform(0, 1) < uniform(2, 3) and uniform(5, 6) > uniform(2, 3)"), 1);
}

TEST(RealRanges, ThatLeaveTheFormAreSampledAndExactSaysWhy) {
  const auto sampled_mean = [](const std::string& keys) {
    const Ruleset game = compiled(usual_stats + keys + "\nschedule: {policy: rounds, limit: 1}");
    EXPECT_THAT([&] { solve(game); }, testing::ThrowsMessage<Refusal>(HasSubstr("real range")));
    const Metric taken = *run(game, fight_of(game), {.trials = 1500}).metrics.find("defender_damage_taken");
    return std::pair{*taken.value, 5 * *taken.standard_error};
  };
  for (const auto& [keys, mean] : {std::pair{"damage: uniform(0, 2) * uniform(0, 2)", 1.0},
                                   std::pair{"let: {x: 'uniform(0, 2)'}\ndamage: x * x", 4 / 3.0},
                                   std::pair{"damage: repeat(2, uniform(0, 1)) ^ 2", 7 / 6.0}}) {
    const auto [found, error] = sampled_mean(keys);
    EXPECT_NEAR(found, mean, error) << keys;
  }
}

}  // namespace
}  // namespace battlecalc::formula_tests
