// Fights whose answers can be worked out by hand.
#include <cmath>
#include <utility>

#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

/// Holds both engines to the value.
void expect_metric(const std::string& text, const std::string& name, double expected) {
  SCOPED_TRACE(text);
  for (Settings settings : {exactly, by_sampling}) {
    settings.metrics = {name};
    const Result result = result_of(text, settings);
    const Metric* metric = result.metrics.find(name);
    ASSERT_NE(metric, nullptr) << name;
    EXPECT_NEAR(value_of(result, name), expected, 1e-7 + 5 * metric->standard_error.value_or(0))
        << name << " by the method " << name_of(settings.method);
  }
}

std::string fight_under(const std::string& keys, const std::string& attacker, const std::string& defender) {
  return fmt::format("ruleset: {{stats: {{health: whole}}, {}}}\nattacker: [{{{}}}]\ndefender: [{{{}}}]",
                     keys, attacker, defender);
}

TEST(WorkedFights, NeverFallsFollowsAStatus) {
  // The first blow breaks the defender's shield, and two more fell it. The attacker has none, and takes two.
  const std::string text = fight_under(
      "status: {shield: not self.is_attacker}, damage: 1, effects: {target.shield: false}, "
      "schedule: {policy: rounds, never_falls: self.shield}",
      "health: 5", "health: 2");
  expect_metric(text, "duration", 3);
  expect_metric(text, "attacker_health_left", 3);
}

TEST(WorkedFights, TwoHealersNeverFinish) {
  const std::string text = fight_under(
      "damage: 1, actions: {mend: {when: self.health < 3, target: self, effects: {heal_self: 2}}}",
      "health: 3", "health: 3");
  EXPECT_NEAR(value_of(result_of(text), "unfinished"), 1, tiny);
  EXPECT_NEAR(value_of(result_of(text, {.method = Method::simulate, .trials = 10}), "unfinished"), 1, tiny);
}

TEST(WorkedFights, UnitsThatAlwaysRiseNeverFinish) {
  const std::string text = fight_under(
      "damage: 1, triggers: {undying: {event: fall, effects: {heal_self: 1}}}", "health: 2", "health: 2");
  EXPECT_NEAR(value_of(result_of(text), "unfinished"), 1, tiny);
  EXPECT_NEAR(value_of(result_of(text, {.method = Method::simulate, .trials = 10}), "unfinished"), 1, tiny);
}

TEST(WorkedFights, FallsThatSetEachOtherOffForEverNeverFinish) {
  const std::string text =
      fight_under("damage: 1, triggers: {spite: {event: fall, target: first, effects: {heal_self: 1}}}",
                  "health: 1", "health: 1");
  EXPECT_NEAR(value_of(result_of(text), "unfinished"), 1, tiny);
  EXPECT_NEAR(value_of(result_of(text, {.method = Method::simulate, .trials = 10}), "unfinished"), 1, tiny);
}

TEST(WorkedFights, TimeToKillIsThatOfASideThatCannotFall) {
  // Each hit that is needed takes two rounds.
  expect_metric(fight_under("hit: 50%, damage: 1", "health: 1", "health: 3"), "attacker_time_to_kill", 6);
  expect_metric(fight_under("hit: 50%, damage: 1 + count(target.health == 3)", "health: 1", "health: 3"),
                "attacker_time_to_kill", 4);
  expect_metric(fight_under("hit: 50%, damage: 1", "health: 1", "health: 2, count: 2"),
                "attacker_time_to_kill", 8);
}

TEST(WorkedFights, APercentileIsTheLeastValueThatReachesIt) {
  // The fight is over by round n with the chance 1 - 2^-n.
  const std::string text = fight_under("hit: 50%, damage: count(self.is_attacker)", "health: 1", "health: 1");
  expect_metric(text, "duration_p40", 1);
  expect_metric(text, "duration_p90", 4);
  EXPECT_EQ(value_of(result_of(text, {.metrics = {"duration_p75"}}), "duration_p75"), 2);
  // Three shots lose the defender 0, 1, 2 or 3 units, with the chances 1, 3, 3 and 1 in 8.
  const std::string volley =
      fight_under("hit: 50%, damage: count(self.is_attacker), schedule: {policy: rounds, limit: 1}",
                  "health: 1, count: 3", "health: 1, count: 4");
  expect_metric(volley, "defender_losses_p80", 2);
  expect_metric(volley, "defender_health_left_p5", 1);
}

TEST(WorkedFights, RerolledAndExplodingDiceHaveTheirMeans) {
  // In eighteenths, a d6 that rerolls 1 and 2 shows each of those once, and each other face four times.
  // An exploding d2 is 2k + 1 with the chance 2^-(k+1), and the greater of two such k is 5/3 on average.
  const auto rolls = std::to_array<std::pair<const char*, double>>({
      {"exp(d2)", (std::exp(1.0) + std::exp(2.0)) / 2},
      {"reroll(d6, 2)", 75.0 / 18},
      {"highest(reroll(2d6, 2))", 6 - (1 + 4 + 36 + 100 + 196) / 324.0},
      {"count_at_least(reroll(3d6, 2), 5)", 3 * 8.0 / 18},
      {"explode(d6)", 3.5 * 6 / 5},
      {"highest(explode(2d2))", 2 * 5.0 / 3 + 1},
      {"count_at_least(explode(3d6), 8)", 3 * 5.0 / 36},
  });
  for (const auto& [roll, mean] : rolls) {
    const std::string keys =
        fmt::format("damage: '{}', schedule: {{policy: rounds, limit: 1, attacks: self.is_attacker}}", roll);
    expect_metric(fight_under(keys, "health: 1", "health: 200"), "defender_health_left", 200 - mean);
    expect_metric(fight_under(keys, "health: 1", "health: 200, count: 2"), "defender_health_left",
                  400 - mean);
  }
}

TEST(WorkedFights, TheresmoreTakesSeveralUnitsASide) {
  // Two defenders fall at once. The third strikes for 2, and falls to the next blow.
  const std::string text =
      "ruleset: theresmore\nrules: {variance: 0}\nattacker: [{attack: 5, defence: 0, health: 10, count: 2}]\n"
      "defender: [{attack: 2, defence: 1, health: 4, count: 3}]";
  expect_metric(text, "defender_losses", 3);
  expect_metric(text, "attacker_health_left", 18);
}

/// Players who cannot fall, against enemies that any hit kills.
std::string cursebreaker_with(int count, const std::string& rules = "") {
  return fmt::format(
      "ruleset: cursebreaker\nrules: {{{1}}}\n"
      "attacker: [&unit {{health: 9, interval: 2, style: melee, swordsmanship: 1, melee_accuracy: 50, "
      "melee_damage: 1, "
      "melee_protection: 50, critical_strike: 0, count: {0}}}]\ndefender: [{{<<: *unit, health: 1}}]",
      count, rules);
}

TEST(WorkedFights, CursebreakerTakesSeveralUnitsASide) {
  const double hit = value_of(result_of(cursebreaker_with(1)), "attacker_hit_chance");
  const double any_hit = 1 - (1 - hit) * (1 - hit);
  const double volleys_for_one = 1 / any_hit;
  const double volleys_for_two = (1 + 2 * hit * (1 - hit) * volleys_for_one) / any_hit;
  expect_metric(cursebreaker_with(2), "duration", 2 * (volleys_for_two - 1));
}

TEST(WorkedFights, CursebreakerCountsEachEnemyAndTheDamageOfAll) {
  // Every attack is a critical hit for 1. The player's first kills one enemy, and the other lands once before
  // it falls.
  const auto against_two = [](int health) {
    return fmt::format(
        "ruleset: cursebreaker\nrules: {{seconds_between_kills: 3}}\n"
        "attacker: &unit {{health: {}, interval: 2, melee_accuracy: 50, max_damage: 1, critical_strike: "
        "99}}\n"
        "defender: [{{<<: *unit, health: 1, count: 2}}]",
        health);
  };
  expect_metric(against_two(1), "attacker_win", 1);
  expect_metric(against_two(1), "survival_without_potions", 0);
  expect_metric(against_two(2), "survival_without_potions", 1);
  expect_metric(against_two(2), "kills_per_hour", 3600.0 * 2 / 2);
  expect_metric(against_two(2), "sustained_kills_per_hour", 3600.0 * 2 / (2 + 2 + 2 * 3));
  expect_metric(against_two(2), "damage_taken_per_kill", 0.5);
}

TEST(WorkedFights, SustainedKillsCountEveryIntervalAndThePause) {
  const double hit = value_of(result_of(cursebreaker_with(1)), "attacker_hit_chance");
  expect_metric(cursebreaker_with(1), "sustained_kills_per_hour", 3600 / (2 / hit));
  expect_metric(cursebreaker_with(1, "seconds_between_kills: 5"), "sustained_kills_per_hour",
                3600 / (2 / hit + 5));
}

}  // namespace
}  // namespace battlecalc::battle_tests
