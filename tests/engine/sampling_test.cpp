#include <gmock/gmock.h>

#include <atomic>
#include <map>

#include "framework/battle/make_battle.hpp"
#include "framework/chance/dice.hpp"
#include "framework/engine/race/kernels.hpp"
#include "framework/engine/results/bins.hpp"
#include "framework/engine/results/evaluation.hpp"
#include "tests/engine/battles.hpp"
#include "tests/support/results.hpp"

namespace battlecalc {
namespace {

Race close_race() {
  return race_of({sometimes(0.8, roll_dice(2, 6)), Distribution{{{2, 6, 0.7}, {6, 9, 0.3}}}}, {30, 35});
}

std::vector<Battle> assorted_battles() {
  const Distribution ranges{{{1, 2, 1}, {2, 4, 1}, {3, 6, 1}, {4, 8, 1}, {5, 5, 1}}};
  const Distribution dice = roll_dice(1, 20);
  return {
      close_race(),
      race_of({ranges, Distribution::uniform(2, 5)}, {20, 20}, Rounds{{{1, {Turn::both}}}, false, false, 6}),
      battle::make_chain(race_of({dice, roll_dice(1, 8)}, {12, 25}))};
}

TEST(Sampling, ASeedGivesTheSameBitsOnAnyNumberOfThreads) {
  for (const Battle& battle : assorted_battles()) {
    const Result alone = run(battle, {.method = Method::simulate, .trials = 3001, .threads = 1});
    for (const int threads : {2, 7}) {
      EXPECT_TRUE(
          same_bits(alone, run(battle, {.method = Method::simulate, .trials = 3001, .threads = threads})));
    }
    EXPECT_FALSE(same_bits(alone, run(battle, {.method = Method::simulate, .trials = 3001, .seed = 2})));
  }
}

TEST(Sampling, EveryInstructionSetGivesTheSameBits) {
  for (const Battle& battle : assorted_battles()) {
    for (const Settings& settings : {exactly, Settings{.method = Method::simulate, .trials = 3001}}) {
      const Result best = run(battle, settings);
      for (std::size_t set = kernels::instruction_sets().size(); set-- > 0;) {
        kernels::use_instruction_set(set);
        EXPECT_TRUE(same_bits(best, run(battle, settings))) << kernels::instruction_sets()[set];
      }
    }
  }
}

TEST(Sampling, TheFirstBlowThatCanKillIsNotSummedUnchecked) {
  const auto blows_to_kill = [](double damage, double health) {
    return value_of(run(against_a_dummy(Distribution{damage}, health), by_sampling), "duration");
  };
  EXPECT_EQ(blows_to_kill(5, 5), 1);
  EXPECT_EQ(blows_to_kill(5, 20), 4);
  EXPECT_EQ(blows_to_kill(5, 21), 5);
  EXPECT_EQ(blows_to_kill(0.1, 1), 10);
  EXPECT_EQ(blows_to_kill(1, 1025), 1025);
}

TEST(Sampling, StandardErrorsMatchTheSpreadBetweenSeeds) {
  const auto pace = [](const MetricInput& input) {
    return input.metrics["attacker_win"].value_or(0) / input.metrics["duration"].value_or(1);
  };
  const Ruleset ruleset{.battle = [](const Scenario&) { return close_race(); },
                        .metrics = {{{"pace"}, pace}}};
  const Result exact = run(ruleset, {}, exactly);
  constexpr int seeds = 150;
  std::map<std::string, double> squares{{"attacker_win", 0},
                                        {"duration", 0},
                                        {"defender_health_on_win", 0},
                                        {"attacker_damage_taken", 0},
                                        {"pace", 0}};
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Result sampled =
        run(ruleset, {}, {.method = Method::simulate, .trials = 1000, .seed = seed, .threads = 1});
    for (auto& [name, sum] : squares) {
      sum += std::pow((value_of(sampled, name) - value_of(exact, name)) /
                          sampled.metrics.find(name)->standard_error.value(),
                      2);
    }
  }
  for (const auto& [name, sum] : squares) EXPECT_NEAR(std::sqrt(sum / seeds), 1, 0.25) << name;
}

TEST(Sampling, WilsonIntervalsMatchThePublishedOnes) {
  // Newcombe (1998), Statistics in Medicine 17, table II.
  EXPECT_NEAR(wilson_interval(81.0 / 263, 263).low, 0.2553, 5e-5);
  EXPECT_NEAR(wilson_interval(81.0 / 263, 263).high, 0.3662, 5e-5);
  EXPECT_EQ(wilson_interval(0, 20).low, 0);
  EXPECT_NEAR(wilson_interval(0, 20).high, 0.1611, 5e-5);
}

TEST(Sampling, ATargetErrorIsMetWithoutMuchToSpare) {
  const Result result = run(close_race(), {.method = Method::simulate, .target_error = 0.004});
  const Interval interval = result.metrics.find("attacker_win")->interval.value();
  EXPECT_LE(interval.high - interval.low, 0.008);
  EXPECT_GE(interval.high - interval.low, 0.007);
  EXPECT_TRUE(same_bits(
      result, run(close_race(), {.method = Method::simulate, .threads = 1, .target_error = 0.004})));
  EXPECT_THROW(run(close_race(), {.method = Method::simulate, .target_error = 1e-9}), Refusal);
}

TEST(Sampling, ReportsProgressAndStopsWhenAsked) {
  for (const Battle& battle : assorted_battles()) {
    std::atomic<double> progress = 0;
    const Settings endless{.method = Method::simulate,
                           .trials = Settings::max_trials,
                           .should_stop = [&] { return progress > 0; },
                           .on_progress = [&](double share) { progress = share; }};
    EXPECT_THROW(run(battle, endless), Interrupted);
    EXPECT_LT(progress, 0.01);
  }
}

TEST(Sampling, OneTrialHasNoErrorForItsMeans) {
  const Result result = run(close_race(), {.method = Method::simulate, .trials = 1});
  EXPECT_EQ(value_of(result, "attacker_win") + value_of(result, "defender_win"), 1);
  EXPECT_FALSE(result.metrics.find("duration")->standard_error);
}

TEST(OwnMetrics, MayLookAtTheSameFightUnderAnotherRule) {
  const Ruleset ruleset{
      .battle =
          [](const Scenario& scenario) {
            return against_a_dummy(sometimes(0.5, Distribution{1}), scenario.rules["health"]);
          },
      .metrics = {{.info = {"tougher"}, .changed_rules = {{"health", 5}}, .same_as = "duration"}}};
  const Scenario scenario{.rules = {{"health", 1}}};
  EXPECT_NEAR(value_of(run(ruleset, scenario, exactly), "tougher"), 10, 1e-9);
  // Five hits at even odds take 10 attacks, with a variance of 10.
  EXPECT_NEAR(*run(ruleset, scenario, by_sampling).metrics.find("tougher")->standard_error,
              std::sqrt(10.0 / 20'000), 2e-3);
}

TEST(SparseBins, StayBoundedWhateverTheOrderOfArrival) {
  SparseBins rising;
  PerSide<SparseBins> halves;
  constexpr int values = 10'000;
  for (int value = 0; value < values; ++value) {
    rising.add(value, 1);
    halves[value % 7 == 0 ? Side::attacker : Side::defender].add(value, 1);
  }
  halves.attacker.merge(halves.defender);
  EXPECT_EQ(rising.bins(), halves.attacker.bins());
  EXPECT_EQ(rising.bins().size(), values / 4 + 1);
  EXPECT_EQ(rising.bins().front(), (Piece{0, 0, 1})) << "the fallen keep a bin of their own";
  EXPECT_EQ(rising.bins().back(), (Piece{9996, 9999, 4}));
}

}  // namespace
}  // namespace battlecalc
