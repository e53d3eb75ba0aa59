// Figures that are no plain mean over a fight's trials: percentiles, and times to kill.
#include <fmt/format.h>

#include <cmath>

#include "framework/analysis/matrix/both_orders.hpp"
#include "framework/engine/run.hpp"
#include "tests/analysis/fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;

Fight fight_of(const std::string& keys, const std::string& attacker, const std::string& defender) {
  return fight_from(fmt::format(
      "ruleset: {{stats: {{health: real, attack: {{default: 1}}, aim: {{type: fraction, default: 1}}}}, "
      "hit: chance(self.aim), {}}}\nattacker: {{{}}}\ndefender: {{{}}}",
      keys, attacker, defender));
}

/// The exact percentile, which must be the same as a metric, and from the distribution of a plain run.
double percentile(const Fight& fight, const std::string& distribution, int percent) {
  const std::string name = fmt::format("{}_p{}", distribution, percent);
  const auto named =
      run(*fight.ruleset, fight.scenario, {.method = Method::exact, .metrics = {name}}).metrics[name];
  const Result plain = run(*fight.ruleset, fight.scenario, {.method = Method::exact});
  EXPECT_EQ(plain.distribution(distribution)->quantile(percent / 100.0), named) << name;
  return named.value();
}

TEST(Percentile, OfFixedDamageIsAValueThatCanOccur) {
  // The defender strikes four times, and lands none 1/16 of the time, at most one 5/16, and two 11/16.
  for (const auto& [health, damage] :
       {std::pair{100.0, 12.5}, {100.0, 3.14159}, {400.0, 0.25}, {1e6, 1237.0}}) {
    const Fight fight = fight_of("damage: self.attack, schedule: {policy: simultaneous, limit: 4}",
                                 fmt::format("health: {}, attack: 0", health),
                                 fmt::format("health: 1, attack: {}, aim: 50%", damage));
    EXPECT_NEAR(percentile(fight, "attacker_health_left", 10), health - 3 * damage, 1e-12 * health);
    EXPECT_NEAR(percentile(fight, "attacker_health_left", 50), health - 2 * damage, 1e-12 * health);
    EXPECT_NEAR(percentile(fight, "attacker_health_left", 90), health - damage, 1e-12 * health);
    EXPECT_EQ(percentile(fight, "attacker_health_left", 99), health);
  }
}

TEST(Percentile, OfDiceOrARangeIsRightAtAnyHealth) {
  const auto one_blow = [](const std::string& damage) {
    return fight_of("schedule: {policy: simultaneous, limit: 1}, damage: '" + damage + "'", "health: 100000",
                    "health: 100000");
  };
  // 81 to 100 is the worst fifth of a d100.
  EXPECT_EQ(percentile(one_blow("d100"), "defender_health_left", 20), 100'000 - 81);
  EXPECT_NEAR(percentile(one_blow("uniform(0, 100)"), "defender_health_left", 20), 100'000 - 80, 1e-4);
  EXPECT_NEAR(percentile(one_blow("if self.is_attacker then d5000 / 8 + floor(1 / target.health) else 0"),
                         "defender_health_left", 20),
              100'000 - 4001 / 8.0, 1e-4);
}

TEST(Percentile, OfMoreValuesThanThereAreBinsIsExact) {
  // The fight is over by round n with the chance 1 - 0.999^n.
  const Fight fight =
      fight_of("damage: self.attack, schedule: simultaneous", "health: 1, aim: 0.1%", "health: 1, attack: 0");
  for (const int percent : {10, 50, 90})
    EXPECT_EQ(percentile(fight, "duration", percent),
              std::ceil(std::log(1 - percent / 100.0) / std::log(0.999)));
}

TEST(Percentile, OfBothOrdersIsOverTheFightsOfBoth) {
  // The stronger wins in 1 turn with 120 left or, if it goes second, in 2 turns with 90.
  const Fight fight = plain_duel({"attacker.attack=200"});
  const std::vector<MetricInfo> metrics{
      {"duration_p50"}, {"duration_p51"}, {"attacker_health_left_p50"}, {"attacker_health_left_p90"}};
  const Figures figures = work_out_both_orders(*fight.ruleset, fight.scenario, {}, metrics);
  std::vector<double> values;
  for (const Figures::Figure& figure : figures.metrics) values.push_back(figure.value.value());
  EXPECT_THAT(values, testing::ElementsAre(1, 2, 90, 120));
}

TEST(TimeToKill, ALimitThatIsHardlyEverReachedLeavesItAValueInBothEngines) {
  for (const Method method : {Method::exact, Method::simulate}) {
    const auto time_with = [&](const std::string& damage, int limit) {
      const Fight fight =
          fight_of(fmt::format("damage: {}, schedule: {{policy: rounds, limit: {}}}", damage, limit),
                   "health: 1, aim: 90%", "health: 1");
      return run(*fight.ruleset, fight.scenario, {.method = method}).metrics["attacker_time_to_kill"];
    };
    for (const char* damage : {"1", "target.health"}) {
      for (const int limit : {9, 4, 3}) EXPECT_NEAR(time_with(damage, limit).value(), 1 / 0.9, 0.06) << limit;
      EXPECT_EQ(time_with(damage, 1), std::nullopt);
    }
  }
}

TEST(TimeToKill, TheErrorOfAFormulaOfTwoCoversTheTruth) {
  // Each needs three hits: 6 rounds at 50%, and 7.5 at 40%. Damage that reads health makes it no race.
  const Fight fight = fight_of(
      "damage: 'min(1, target.health)', schedule: simultaneous, metrics: {"
      "ratio: attacker_time_to_kill / defender_time_to_kill, sum: attacker_time_to_kill + "
      "defender_time_to_kill}",
      "health: 3, aim: 50%", "health: 3, aim: 40%");
  for (const auto& [name, truth] : {std::pair{"ratio", 0.8}, {"sum", 13.5}}) {
    int covered = 0;
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
      const Settings settings{.method = Method::simulate, .trials = 600, .seed = seed, .threads = 1};
      const Metric metric = *run(*fight.ruleset, fight.scenario, settings).metrics.find(name);
      covered += std::abs(*metric.value - truth) <= 1.96 * metric.standard_error.value() ? 1 : 0;
    }
    EXPECT_THAT(covered, testing::AllOf(testing::Ge(180), testing::Le(198))) << name;
  }
}

}  // namespace
}  // namespace battlecalc
