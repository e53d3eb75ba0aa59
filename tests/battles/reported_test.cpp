// What a result says besides who wins: histograms, workings, notes and warnings.
#include "framework/ruleset/compile.hpp"
#include "framework/ruleset/describe.hpp"
#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

std::string duel_under(const std::string& ruleset) {
  return "ruleset: {" + ruleset + "}\nattacker: {health: 9}\ndefender: {health: 2}";
}

std::string working_of(const std::string& damage) {
  const Fight fight = fight_in(duel_under("stats: {health: whole}, damage: '" + damage + "'"));
  std::string text;
  for (const Working& step : explain_attack(*fight.ruleset, fight.scenario, Side::attacker))
    text += step.text + "\n";
  return text;
}

TEST(Histograms, DurationIsWholeWhenInitiativeIsRolledEachRound) {
  const Result result = result_of(
      "ruleset: {extends: dnd5e, schedule: {policy: rounds, initiative: d20}}\n"
      "attacker: &unit {health: 40, armor_class: 16, attack_bonus: 6, damage_dice: 1d8, damage_bonus: 3}\n"
      "defender: *unit");
  const Histogram* duration = result.distribution("duration");
  ASSERT_NE(duration, nullptr);
  double total = 0;
  for (const Piece& bin : duration->bins) total += bin.chance;
  EXPECT_NEAR(total, 1, 1e-6);
  EXPECT_LT(duration->omitted, 1e-6);
}

TEST(Histograms, SampledRealDamageHasFewBins) {
  const Result result = result_of(
      "ruleset: {stats: {health: real}, damage: 'uniform(50, 150) + self.health / 100'}\n"
      "attacker: {health: 900.5}\ndefender: {health: 1000.5}",
      by_sampling);
  ASSERT_NE(result.distribution("attacker_health_left"), nullptr);
  for (const Histogram& histogram : result.distributions)
    EXPECT_LT(histogram.bins.size(), 50U) << histogram.name;
}

TEST(Workings, GiveTheTrueRangeAndMeanOfRealRolls) {
  // The better of two rolls is two thirds of the way up, on average.
  EXPECT_THAT(working_of("max(uniform(100, 700), uniform(100, 700))"),
              HasSubstr("100 to 700, 500 on average"));
  EXPECT_THAT(working_of("uniform(100, 700) + uniform(100, 700)"), HasSubstr("200 to 1400, 800 on average"));
}

TEST(Workings, AreAgainstAnEnemyThatTheActionMayStrike) {
  const Fight fight = fight_in(
      "ruleset: {stats: {health: whole}, damage: 1, target: {most: target.health},"
      " actions: {snipe: {target: {where: target.place == 2}}}}\nattacker: {health: 9}\n"
      "defender: [{name: Front, health: 2}, {name: Middle, health: 2}, {name: Back, health: 5}]");
  std::string text;
  for (const Working& step : explain_attack(*fight.ruleset, fight.scenario, Side::attacker))
    text += step.text + "\n";
  EXPECT_THAT(text, AllOf(HasSubstr("snipe, on Middle"), HasSubstr("attack, on Back")));
}

TEST(Log, HealthChangesOnTheLineOfTheBlowThatChangesIt) {
  const Fight fight = fight_in(
      "ruleset: {stats: {health: whole}, damage: 1, schedule: simultaneous,"
      " triggers: {burn: {event: round_end, when: self.place == 2, effects: {harm_self: 3}}}}\n"
      "attacker: {name: Hero, health: 9}\ndefender: {name: Imp, health: 5, count: 2}");
  const FightLog log = log_fight(*fight.ruleset, fight.scenario, 1);
  EXPECT_THAT(log.entries.at(0).unit_health, testing::ElementsAre(9, 4, 5));
  EXPECT_THAT(log.entries.at(2).unit_health, testing::ElementsAre(7, 4, 5));
  EXPECT_EQ(log.entries.at(3).words, "loses 3 (burn)");
}

TEST(Log, AHealerThatChoosesItselfSaysSoAndAFlagIsAWord) {
  const Fight fight = fight_in(
      "ruleset: {stats: {health: whole}, status: {spent: false}, damage: 2, schedule: rounds, actions: {mend:"
      " {verb: mends, when: self.is_attacker and not self.spent and self.health < 9, target: {side: allies},"
      " effects: {heal_target: 3, self.spent: true}}}}\n"
      "attacker: {name: Priest, health: 9}\ndefender: {name: Imp, health: 5, count: 2}");
  const FightLog log = log_fight(*fight.ruleset, fight.scenario, 1);
  EXPECT_EQ(log.entries.at(3).words, "mends itself for 3, sets its spent to true");
}

TEST(Warnings, AStanceNeedsAPlayer) {
  const auto warnings = [](bool player) {
    return result_of(fmt::format("ruleset: osrs\ndefender: &unit {{health: 5, speed: 4, attack_level: 9, "
                                 "strength_level: 9, "
                                 "defence_level: 9, attack_bonus: 0, strength_bonus: 0, defence_bonus: 0}}\n"
                                 "attacker: {{<<: *unit, stance: aggressive, player: {}}}",
                                 player))
        .warnings;
  };
  EXPECT_THAT(warnings(false), Contains(HasSubstr("stance is not used")));
  EXPECT_THAT(warnings(true), IsEmpty());
}

TEST(Mistakes, OneInAnActionHasItsPlaceAndASuggestion) {
  const auto load = [] {
    compile_ruleset(
        "stats: {health: whole, power: whole}\ndamage: 1\nactions:\n  smash:\n    damage: 2 * self.powr\n"
        "    cooldwn: 2\n",
        "game.yaml", games());
  };
  EXPECT_THAT(load, testing::ThrowsMessage<BadInput>(
                        AllOf(HasSubstr("game.yaml:5:22:"), HasSubstr("did you mean 'power'"),
                              HasSubstr("game.yaml:6:5:"), HasSubstr("did you mean 'cooldown'"))));
}

}  // namespace
}  // namespace battlecalc::battle_tests
