#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numbers>

#include "framework/battle/make_battle.hpp"
#include "framework/chance/dice.hpp"
#include "framework/engine/exact/fourier_series.hpp"
#include "framework/engine/exact/uniform_sum.hpp"
#include "tests/engine/battles.hpp"
#include "tests/support/results.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

double attacks_to_kill(const Distribution& damage, double health) {
  const Result result = run(against_a_dummy(damage, health), exactly);
  const double attacks = value_of(result, "attacker_attacks_to_kill");
  EXPECT_NEAR(value_of(result, "duration") / attacks, 1, 1e-9);
  EXPECT_NEAR(value_of(result, "attacker_win"), 1, 1e-12);
  return attacks;
}

/// The renewal theorem: the mean count to pass a distant total.
double renewal_limit(const Distribution& damage, double health) {
  const double mean = damage.mean();
  const double grain = damage.is_whole() ? mean : 0;
  return health / mean + (damage.variance() + mean * mean - grain) / (2 * mean * mean);
}

Distribution varied_dice() {
  std::vector<Piece> pieces = best_of(2, 12).pieces();
  for (Piece& piece : pieces) piece = {piece.low * 0.8, piece.high * 1.2, piece.chance};
  return Distribution{pieces};
}

TEST(ExactRace, UniformsTakeEToReachOne) {
  EXPECT_NEAR(attacks_to_kill(Distribution::uniform(0, 1), 1), std::numbers::e, 1e-12);
}

TEST(ExactRace, LongFightsKeepTheirDigits) {
  const Distribution with_crits{{{9, 11, 0.8}, {13.5, 16.5, 0.2}}};
  const std::vector<std::pair<Distribution, double>> fights{
      {Distribution::uniform(0, 1), 30},
      {Distribution::uniform(0, 1), 1e6},
      {with_crits, 5e3},
      {with_crits, 1e7},
      {sometimes(0.3, varied_dice()), 200},
      {sometimes(0.7, roll_dice(2, 6)), 400},
      {sometimes(0.7, roll_dice(2, 6)), 2e4},
      {Distribution::uniform_whole(1, 2000), 4e4},
  };
  for (const auto& [damage, health] : fights) {
    EXPECT_NEAR(attacks_to_kill(damage, health) / renewal_limit(damage, health), 1, 1e-9) << health;
  }
}

TEST(ExactRace, ACurveThatIsUsedAgainGivesTheSameBits) {
  const Distribution with_crits{{{9, 11, 0.8}, {13.5, 16.5, 0.2}}};
  for (const double health : {300.0, 310.0, 300.0, 9000.0, 9000.0}) {
    const Race race = race_of({with_crits, with_crits}, {health, 300});
    Result alone = run(race, exactly);
    alone.distributions.clear();
    EXPECT_TRUE(same_bits(alone, run(race, {.method = Method::exact, .distributions = false})));
  }
}

TEST(ExactRace, RareHitsTakeAsLongAsTheirOddsSay) {
  EXPECT_NEAR(attacks_to_kill(sometimes(1e-3, Distribution{1}), 3), 3000, 1e-6);
}

TEST(ExactRace, RoundingErrorNeverSavesAUnit) {
  EXPECT_EQ(attacks_to_kill(Distribution{1.0 / 3}, 1), 3);
  EXPECT_EQ(attacks_to_kill(Distribution{0.3 - 0.2}, 1), 10);
}

TEST(ExactRace, WholeNumbersGetNoSlackAndDoNotOverflow) {
  EXPECT_EQ(attacks_to_kill(Distribution{1}, 5e9), 5e9);
  EXPECT_EQ(attacks_to_kill(Distribution{5e9}, 1e10 + 1), 3);
}

TEST(ExactRace, ValuesWithNoCommonMeasureAreCountedByCombination) {
  // Of 1, √2 and π against 2.2 health: π kills at once, and only 1 + 1 needs a third hit.
  const Distribution damage{
      {{1, 1, 1}, {std::numbers::sqrt2, std::numbers::sqrt2, 1}, {std::numbers::pi, std::numbers::pi, 1}}};
  EXPECT_NEAR(attacks_to_kill(damage, 2.2), 1 + 2.0 / 3 + 1.0 / 9, 1e-12);
}

TEST(ExactRace, AWeakSideNeedNotBePlayedOut) {
  const Distribution dice = roll_dice(2, 6);
  const Result result = run(race_of({Distribution{5}, dice}, {1e8, 10}), exactly);
  EXPECT_NEAR(value_of(result, "defender_attacks_to_kill") / renewal_limit(dice, 1e8), 1, 1e-9);
  EXPECT_EQ(value_of(result, "attacker_health_left"), 1e8 - 7);
}

TEST(ExactRace, AChanceIsZeroOrOneOnlyWhenCertain) {
  const Result lopsided = run(race_of({sometimes(0.5, Distribution{1}), Distribution{1}}, {500, 2}), exactly);
  EXPECT_LT(value_of(lopsided, "attacker_win"), 1);
  EXPECT_GT(value_of(lopsided, "defender_win"), 0);
  EXPECT_EQ(value_of(lopsided, "draw"), 0);
  // Three hits reach 3.3 only at the very top of their range.
  const Result certain = run(race_of({Distribution::uniform(0.9, 1.1), Distribution{1}}, {3, 3.3}), exactly);
  EXPECT_EQ(value_of(certain, "attacker_win"), 0);
  EXPECT_EQ(value_of(certain, "defender_win"), 1);
}

TEST(ExactRace, SimultaneousBlowsMayFellBoth) {
  const Distribution coin = sometimes(0.5, Distribution{1});
  const Result result = run(race_of({coin, coin}, {1, 1}, Rounds{{{1, {Turn::both}}}}), exactly);
  EXPECT_NEAR(value_of(result, "draw"), 1.0 / 3, 1e-12);
  EXPECT_NEAR(value_of(result, "duration"), 4.0 / 3, 1e-12);
}

TEST(ExactRace, HealthLeftHasItsWholeDistribution) {
  const Result result = run(race_of({Distribution{1}, Distribution::uniform_whole(1, 4)}, {4, 2}), exactly);
  EXPECT_THAT(
      result.distribution("attacker_health_left")->bins,
      testing::ElementsAre(Piece{0, 0, 0.25}, Piece{1, 1, 0.25}, Piece{2, 2, 0.25}, Piece{3, 3, 0.25}));
}

TEST(ExactRace, AFightThatCannotEndIsUnfinishedByEitherMethod) {
  for (const Settings& settings : {exactly, by_sampling}) {
    const Result result = run(against_a_dummy(Distribution{0}, 7), settings);
    EXPECT_EQ(value_of(result, "unfinished"), 1);
    EXPECT_EQ(value_of(result, "defender_health_left"), 7);
    EXPECT_FALSE(result.metrics["duration"]);
    EXPECT_THAT(result.warnings, testing::ElementsAre(HasSubstr("neither side can damage")));
  }
}

TEST(ExactRace, RareHitsOfWholeDamageAreSolvedHoweverLongTheyTake) {
  const Result result = run(against_a_dummy(sometimes(1e-12, Distribution{1}), 100), {.effort = 0.01});
  EXPECT_NEAR(*result.metrics["attacker_attacks_to_win"] / 1e14, 1, 1e-7);
}

TEST(ExactRace, WhatIsTooLongIsRefusedWithTheLimit) {
  const Race race = against_a_dummy(sometimes(1e-12, Distribution::uniform(1, 2)), 100);
  for (const Method method : {Method::automatic, Method::exact, Method::simulate}) {
    EXPECT_THAT([&] { run(race, {.method = method}); }, ThrowsMessage<Refusal>(HasSubstr("limit")));
  }
}

TEST(ExactRace, AutoSamplesWhatIsTooCostlyAndSaysSo) {
  const Race race = against_a_dummy(roll_dice(3, 6), 300);
  const Result result = run(race, {.trials = 2000, .effort = 1e-6});
  EXPECT_EQ(result.method, Method::simulate);
  EXPECT_THAT(result.warnings, testing::ElementsAre(HasSubstr("simulated, because")));
  EXPECT_GT(result.metrics.find("attacker_attacks_to_kill")->standard_error, 0);
  EXPECT_TRUE(agrees(result, run(race, exactly)));
}

TEST(FourierSeries, MatchesInclusionAndExclusionWhereBothWork) {
  Budget budget{1e9, exactly};
  const std::vector<Piece> pieces{{1, 2, 0.75}, {1.5, 3, 0.25}};
  constexpr int count = 10;
  const Summand all{pieces, Distribution{pieces}.mean(), count};
  const FourierSeries series{{&all, 1}, 14, budget};
  for (const double limit : {15.5, 17.0, 19.5}) {
    Split expected;
    double ways = 1;
    for (int wide = 0; wide <= count; ways *= static_cast<double>(count - wide) / (wide + 1), ++wide) {
      const std::vector<Uniforms> ranges{{1, count - wide}, {1.5, wide}};
      const double room = limit - count - 0.5 * wide;
      const Split few = split_few_uniforms(ranges, room, budget).value();
      EXPECT_NEAR(split_many_uniforms(ranges, room, budget).shortfall, few.shortfall, 1e-11);
      expected.add(few, ways * std::pow(0.25, wide) * std::pow(0.75, count - wide));
    }
    const Split found = series.split(limit - count * all.centre);
    EXPECT_NEAR(found.below, expected.below, 1e-11);
    EXPECT_NEAR(found.shortfall, expected.shortfall, 1e-11);
  }
}

double from_to(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

std::variant<Rounds, Timed> any_timing() {
  const bool limited = from_to(0, 2) == 0;
  const auto any_turn = rc::gen::element(Turn::attacker, Turn::defender, Turn::both);
  if (from_to(0, 1) == 0) {
    const auto tenths = [](int least) { return Time::seconds(from_to(least, 6) / 10); };
    return Timed{{tenths(1), tenths(1)},
                 {tenths(0), tenths(0)},
                 *any_turn,
                 limited ? std::optional{Time::seconds(1.25)} : std::nullopt};
  }
  const auto any_order = [&] {
    return *rc::gen::container<Rounds::Order>(static_cast<std::size_t>(from_to(0, 4)), any_turn);
  };
  return Rounds{{{0.25, any_order()}, {0.75, any_order()}},
                false,
                from_to(0, 1) == 0,
                limited ? std::optional<std::int64_t>{3} : std::nullopt};
}

Race any_race(const std::function<Distribution()>& any_hit) {
  const auto any_damage = [&] { return sometimes(from_to(0, 4) / 4, any_hit()); };
  Race race = race_of({any_damage(), any_damage()}, {from_to(1, 8), from_to(1, 8)}, any_timing());
  race.schedule.never_falls.attacker = from_to(0, 5) == 0;
  race.health_counts_units = from_to(0, 1) == 0;
  return race;
}

RC_GTEST_PROP(ExactRace, EqualsTheSameFightAsAChain, ()) {
  const Race race =
      any_race([] { return roll_dice(1, static_cast<int>(from_to(1, 5))).scaled(from_to(1, 3) / 2 + 0.5); });
  const Result direct = run(race, exactly);
  const Result chained = run(battle::make_chain(race), exactly);
  const bool ends = direct.metrics["duration"].has_value();
  for (const Metric& metric : direct.metrics) {
    const auto other = chained.metrics[metric.name];
    if (!metric.value || !other || (metric.name == "attacker_survival" && race.schedule.never_falls.attacker))
      continue;
    RC_LOG() << metric.name << " " << *metric.value << " " << *other << "\n";
    RC_ASSERT(std::abs(*metric.value - *other) <= 1e-8 * std::max(1.0, *other));
  }
  RC_ASSERT(chained.metrics["duration"].has_value() == ends);
  RC_ASSERT(std::abs(mean_of(*direct.distribution("duration")) - mean_of(*chained.distribution("duration"))) <
            1e-8);
}

RC_GTEST_PROP(ExactRace, AgreesWithSamplingForAnyMixture, ()) {
  const Race race = any_race([] {
    std::vector<Piece> pieces(static_cast<std::size_t>(from_to(1, 4)));
    for (Piece& piece : pieces) {
      const double low = from_to(5, 30) / 7;
      piece = {low, low + from_to(0, 3) / 3, from_to(1, 3)};
    }
    return Distribution{pieces};
  });
  const Result exact = run(race, exactly);
  const Result sampled = run(race, {.method = Method::simulate, .trials = 4000, .threads = 1});
  const auto agreement = agrees(sampled, exact);
  RC_LOG() << agreement.message();
  RC_ASSERT(static_cast<bool>(agreement));
  for (const Side side : both_sides) {
    const std::string name = metric_name(side, "health_left");
    RC_ASSERT(exact.distribution(name)->omitted < 1e-9);
    RC_ASSERT(sampled.distribution(name)->omitted == 0);
    RC_ASSERT(std::abs(mean_of(*exact.distribution(name)) - value_of(exact, name)) <= race.health[side] / 79);
    RC_ASSERT(std::abs(mean_of(*sampled.distribution(name)) - value_of(sampled, name)) <=
              race.health[side] / 79);
  }
}

}  // namespace
}  // namespace battlecalc
