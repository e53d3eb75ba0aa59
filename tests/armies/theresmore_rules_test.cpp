#include <gmock/gmock.h>

#include "tests/armies/generators.hpp"
#include "tests/armies/plain_theresmore.hpp"

namespace battlecalc::armies_test {
namespace {

using testing::HasSubstr;

struct WorkedVolley {
  const char* fact;
  const char* player;
  const char* enemy;
  double kills;
  double defence_left;
};

class TheresmoreVolley : public testing::TestWithParam<WorkedVolley> {};

TEST_P(TheresmoreVolley, DoesWhatWasWorkedByHand) {
  // An executioner at the back of the enemy's line ends the fight after one round.
  const Result result = result_of(theresmore(
      GetParam().player,
      fmt::format("[{}, {{attack: 999, defence: 1000, splash: 99, order: 9}}]", GetParam().enemy)));
  EXPECT_EQ(metric(result, "duration"), 1);
  EXPECT_EQ(metric(result, "defender_losses"), GetParam().kills);
  EXPECT_EQ(metric(result, "defender_health_left") - 1000, GetParam().defence_left);
}

const std::vector<WorkedVolley> worked_volleys{
    {"DamageEqualToDefenceKills", "{attack: 4, defence: 1, count: 2}", "{unit: bandit, count: 3}", 2, 4},
    {"OverkillIsLostAndWoundsStay", "{attack: 3, defence: 1, count: 3}", "{unit: bandit, count: 3}", 1, 5},
    {"BonusesAreFlat", "{unit: spearman, attack_bonus: 3}", "{unit: bandit, defence_bonus: 2}", 0, 1},
    {"RangedDoublesAgainstShock", "{attack: 3, defence: 1, category: 1}", "{unit: warrior}", 0, 2},
    {"ShockDoublesAgainstTank", "{attack: 3, defence: 1, category: 2}", "{unit: spearman}", 0, 1},
    {"TankDoublesAgainstCavalry", "{attack: 3, defence: 1, category: 3}", "{unit: knight}", 0, 16},
    {"CavalryDoublesAgainstRanged", "{attack: 2, defence: 1, category: 4}", "{unit: crossbowman}", 0, 2},
    {"CategoryZeroDoublesAgainstRanged", "{attack: 2, defence: 1}", "{unit: crossbowman}", 0, 2},
    {"AdvantageGoesOneWay", "{attack: 2, defence: 1, category: shock}", "{unit: crossbowman}", 0, 4},
    {"TheEnemyLinesUpByOrder", "{attack: 4, defence: 1}", "{unit: deserter}, {unit: bandit}", 1, 6},
    {"SplashJudgesAdvantageForEach", "{attack: 3, defence: 1, category: 1, splash: 3}",
     "{unit: spearman}, {unit: deserter, count: 3}", 2, 4 + 6},
    {"SplashNeverTramples", "{attack: 50, defence: 1, splash: 2, trample_percent: 100}",
     "{unit: bandit, count: 3}", 2, 4},
    // 30 kills; 13 kills; 4 kills, with nothing to spare.
    {"TrampleCarriesItsShareOn", "{attack: 30, defence: 1, trample_percent: 50}", "{unit: bandit, count: 4}",
     3, 4},
    // 10 kills; 6 kills; 2 is doubled and kills, with nothing to spare.
    {"TrampleCarriesTheUndoubledAttack", "{attack: 10, defence: 1, category: 1, trample_percent: 100}",
     "{unit: bandit, count: 4}", 3, 4},
    {"TrampleMultipliesInDoubles", "{attack: 153, defence: 1, trample_percent: 70}",
     "{unit: orc_warrior, count: 2}", 1, 63 - 62},
    // The splash leaves the spearman on 2 and fells the bandit. Then 9 kills, 7 meets the bandit's 4, and 3
    // is left.
    {"TrampleMeetsOneWhoFellToSplash",
     "{attack: 5, defence: 1, splash: 2}, {attack: 9, defence: 1, trample_percent: 100}",
     "{unit: spearman}, {unit: bandit, count: 2}", 2, 1},
    {"OneWhoFellToSplashCanStopATrample",
     "{attack: 5, defence: 1, splash: 2}, {attack: 5, defence: 1, trample_percent: 100}",
     "{unit: spearman}, {unit: bandit, count: 2}", 2, 4},
};

INSTANTIATE_TEST_SUITE_P(Rules, TheresmoreVolley, testing::ValuesIn(worked_volleys),
                         [](const auto& test) { return test.param.fact; });

void agrees_with_each_soldier(const Fight& fight) {
  PerSide<plain::Army> armies = plain::armies_of(fight.scenario);
  const int rounds = plain::fight(armies);
  const Result result = result_of(fight);
  RC_ASSERT(metric(result, "duration") == rounds);
  RC_ASSERT(metric(result, "defender_win") == (armies.attacker.line.empty() ? 1 : 0));
  for (const Side side : both_sides) {
    double defence_left = 0;
    for (const plain::Soldier& soldier : armies[side].line) defence_left += soldier.defence;
    RC_ASSERT(metric(result, metric_name(side, "health_left")) == defence_left);
    RC_ASSERT(metric(result, metric_name(side, "losses")) == armies[side].losses);
    RC_ASSERT(metric(result, metric_name(side, "damage_taken")) == armies[side].damage_taken);
  }
}

TEST(TheresmoreGame, SmallArmiesFightAsTheyDoSoldierBySoldier) {
  EXPECT_TRUE(rc::check([] { agrees_with_each_soldier(any_armies({5, 5}, 6)); }));
}

TEST(TheresmoreGame, LongFilesFightAsTheyDoSoldierBySoldier) {
  EXPECT_TRUE(rc::check([] { agrees_with_each_soldier(any_armies({4, 4}, 400)); }));
}

TEST(TheresmoreGame, TheEnemyStrikesByCategory) {
  // The ranged 5 goes first and kills the 5, and the shock 9 then kills the 9. The other way, one would
  // stand.
  const Result result =
      result_of(theresmore("{attack: 0, defence: 5}, {attack: 0, defence: 9}",
                           "[{attack: 9, defence: 1, category: 2}, {attack: 5, defence: 1, category: 1}]"));
  EXPECT_EQ(metric(result, "duration"), 1);
}

TEST(TheresmoreGame, IfBothAreGoneTheEnemyHasWon) {
  const Fight fight = theresmore("{unit: warrior}", "[{unit: warrior}]");
  const Result result = result_of(fight);
  EXPECT_EQ(commentary_of(fight).headline,
            "Win chance 0%: both armies are gone in 1 round, so the enemy wins.");
  EXPECT_EQ(metric(result, "defender_losses"), 1);
  EXPECT_EQ(metric(result, "defender_win"), 1);
}

TEST(TheresmoreGame, DifficultyScalesEachUncappedStackAndRoundsHalfUp) {
  const auto mean_size = [](const char* enemy, const char* difficulty) {
    return metric(result_of(theresmore("{unit: artillery, count: 999}", enemy, difficulty)),
                  "defender_losses");
  };
  EXPECT_NEAR(mean_size("[{unit: bandit, count: 200}]", "hard"), 300 * 1.05, 1e-9);
  EXPECT_NEAR(mean_size("[{unit: bandit, count: 200}]", "impossible"), 400 * 1.1, 1e-9);
  EXPECT_NEAR(mean_size("[{unit: bandit, count: 200}, {unit: lich, count: 2}]", "deity"), 900 * 1.15 + 2,
              1e-9);
  // 4.5 to 5.85: 5 for r from 0 to 22, and 6 for the other 8.
  EXPECT_NEAR(mean_size("[{unit: bandit}]", "deity"), 5 + 8.0 / 31, 1e-9);
}

TEST(TheresmoreGame, EachStackDrawsItsOwnSize) {
  // Each stack is 5 or 6. The player kills ten and falls to any that are left, so it needs two 5s.
  const Result result = result_of(theresmore("{attack: 9, defence: 12, splash: 10}",
                                             "[{attack: 1, defence: 1}, {attack: 1, defence: 1}]", "deity"));
  EXPECT_NEAR(metric(result, "attacker_win"), 23.0 / 31 * 23 / 31, 1e-12);
}

TEST(TheresmoreGame, TooManyDrawsAreSampledOrRefused) {
  Fight fight = theresmore("{unit: knight, count: 50}", "{army: orc_war_party_13}", "deity");
  fight.settings.trials = 100;
  EXPECT_EQ(result_of(fight).method, Method::simulate);
  fight.settings.method = Method::exact;
  EXPECT_THROW(result_of(fight), Refusal);
}

TEST(TheresmoreGame, AFightInWhichNoOneCanBeHurtIsUnfinished) {
  // The armed soldier falls first, and then no one has an attack.
  Fight fight = theresmore("{attack: 1, defence: 1}, {attack: 0, defence: 9}",
                           "[{attack: 1, defence: 1}, {attack: 0, defence: 9}]");
  for (const Method method : {Method::exact, Method::simulate}) {
    fight.settings.method = method;
    fight.settings.trials = 100;
    const Result result = result_of(fight);
    EXPECT_EQ(metric(result, "unfinished"), 1);
    EXPECT_EQ(result.metrics["duration"], std::nullopt);
  }
}

TEST(TheresmoreGame, TheLargestArmiesAndLongestFightsAreExact) {
  const Result many = result_of(
      theresmore("{attack: 1e10, defence: 1e10, count: 1e7}", "[{attack: 1, defence: 1e10, count: 1e7}]"));
  EXPECT_EQ(metric(many, "defender_losses"), 1e7);
  EXPECT_EQ(metric(many, "attacker_losses"), 0);
  const Result slow =
      result_of(theresmore("{attack: 1, defence: 1e10}", "[{attack: 1, defence: 9999999999}]"));
  EXPECT_EQ(metric(slow, "duration"), 9'999'999'999);
  EXPECT_EQ(metric(slow, "attacker_health_left"), 1);
}

TEST(TheresmoreGame, LossesAreGivenByUnitWithWhatTheyCost) {
  // 17 bandits strike for 6 against tanks and 3 against ranged: 4 strikes fell the spearmen, 13 the archers.
  const Fight fight =
      theresmore("{unit: spearman, count: 2}, {unit: archer, count: 20}", "{army: ancient_hideout}");
  const Result result = result_of(fight);
  EXPECT_EQ(metric(result, "attacker_losses_spearman"), 2);
  EXPECT_EQ(metric(result, "attacker_losses_archer"), 13);
  EXPECT_EQ(metric(result, "attacker_gold_lost"), 15 * 200);
  EXPECT_EQ(commentary_of(fight).tables.at(0).rows.at(1),
            (Row{"Archer", 20.0, 13.0, "2600 gold, 1300 wood"}));
}

TEST(TheresmoreGame, TheRosterHasEveryUnitAndArmy) {
  const Roster& roster = *games().at("theresmore-game")->roster;
  EXPECT_EQ(roster.units.size(), 215U);
  EXPECT_EQ(roster.groups.size(), 162U);
}

TEST(TheresmoreGame, WhatTheGameForbidsIsRefusedWithItsCause) {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"{unit: archer}, {unit: archer}", "only one stack"},
      {"{unit: archer, count: 0}", "count"},
      {"{unit: archer, attack_bonus: -4}", "below 0"},
      {"{unit: archer, defence_bonus: -2}", "below 1"},
      {"{unit: archer, recruit_cost: cheap}", "recruit_cost"},
      {"", "attacker"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(complaint([&] { theresmore(mistake.first, "[{unit: bandit}]"); }), HasSubstr(mistake.second));
  }
}

}  // namespace
}  // namespace battlecalc::armies_test
