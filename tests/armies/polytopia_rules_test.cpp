#include <gmock/gmock.h>

#include "tests/armies/fights.hpp"

namespace battlecalc::armies_test {
namespace {

using testing::HasSubstr;

struct WorkedFight {
  const char* fact;
  const char* attackers;
  const char* defender;
  PerSide<double> health_left;
};

class PolytopiaBlow : public testing::TestWithParam<WorkedFight> {};

TEST_P(PolytopiaBlow, LeavesTheHealthWorkedByHand) {
  const Result result = result_of(polytopia(GetParam().attackers, GetParam().defender));
  EXPECT_EQ(metric(result, "attacker_health_left"), GetParam().health_left.attacker);
  EXPECT_EQ(metric(result, "defender_health_left"), GetParam().health_left.defender);
}

// A comment gives Fa and Fd in thousands, then the damage and retaliation in tenths before rounding.
const std::vector<WorkedFight> worked_fights{
    {"WarriorsTradeFive", "{unit: warrior}", "{unit: warrior}", {5, 5}},             // 20, 20: 45, 45
    {"WoundsWeakenABlow", "{unit: warrior, health: 5}", "{unit: warrior}", {0, 7}},  // 10, 20: 30, 60
    {"AVeteranHasFiveMore", "{unit: warrior, veteran: true}", "{unit: warrior}", {10, 5}},
    {"MaxHealthReplacesAVeteransFive",
     "{unit: warrior, veteran: true, max_health: 12}",
     "{unit: warrior}",
     {7, 5}},
    {"AUnitNeedsNoRoster",
     "{attack: 2, defence: 2, health: 10}",
     "{attack: 2, defence: 2, max_health: 10}",
     {5, 5}},
    {"ACityIsOneAndAHalf",
     "{unit: warrior}",
     "{unit: warrior, defence_bonus: city}",
     {5, 6}},                                                                                // 20, 30: 36, 54
    {"WallsAreFour", "{unit: warrior}", "{unit: warrior, defence_bonus: 4}", {3, 8}},        // 20, 80: 18, 72
    {"PoisonHalvesTheBonus", "{unit: warrior}", "{unit: warrior, poisoned: true}", {7, 4}},  // 20, 10: 60, 30
    {"PoisonRoundsTerrainDownToSeven",
     "{unit: catapult}",  // 40, 28: 105, where a B of 7.5 gives 102
     "{unit: giant, poisoned: true, defence_bonus: terrain}",
     {10, 29}},
    {"NoForceDealsNothing", "{unit: mooni}", "{unit: catapult}", {10, 10}},
    {"RangeAvoidsRetaliation", "{unit: archer}", "{unit: warrior}", {10, 5}},
    {"AnArcherUpCloseIsAnswered", "{unit: archer, distance: 1}", "{unit: warrior}", {5, 5}},
    {"SurpriseIsNotAnswered", "{unit: dagger}", "{unit: warrior}", {10, 5}},
    {"TheStiffDoNotRetaliate", "{unit: warrior}", "{unit: segment}", {10, 5}},
    {"TheFrozenDoNotRetaliate", "{unit: warrior}", "{unit: warrior, frozen: true}", {10, 5}},
    {"TheUnarmedDoNotRetaliate", "{unit: warrior}", "{unit: warrior, attack: 0}", {10, 5}},
    {"TheFallenDoNotRetaliate", "{unit: warrior}", "{unit: warrior, health: 5}", {10, 0}},
    {"AFreezeLasts",
     "{unit: icearcher, distance: 1}, {unit: warrior}",  // 10, 20: 15; then 20, 16: 50
     "{unit: warrior}",
     {20, 3}},
    {"AnExplosionDealsHalfAndPoisons",
     "{unit: segment}, {unit: warrior}",  // 5 / 2; then 20, 8: 64, 25
     "{unit: warrior}",
     {7, 2}},
    {"SplashDealsHalfUnanswered",
     "{unit: firedragon, action: splash, distance: 1}",  // 40, 20: 120
     "{unit: warrior}",
     {20, 4}},
    {"APoisonSplashOnlyPoisons",
     "{unit: exida, action: splash}, {unit: warrior}",
     "{unit: warrior}",
     {17, 4}},
    {"ASecondAttackMeetsThePoisonOfTheFirst",
     "{unit: phychi, attacks: 2}",  // 7, 10: 12; then 7, 4.5: 19
     "{unit: rider}",
     {5, 7}},
    {"TentaclesStingFirst", "{unit: warrior}", "{unit: jelly}", {5, 17}},  // 20, 20: 45; then 10, 20: 30
    {"AStingMeetsTheAttackersOwnBonus",
     "{unit: warrior, defence_bonus: walls}",  // 20, 80: 18; then 16, 20: 40
     "{unit: jelly}",
     {8, 16}},
    {"AStingMeetsTheAttackersOwnPoison",
     "{unit: warrior, poisoned: true}",  // 20, 10: 60; then 8, 20: 25
     "{unit: jelly}",
     {4, 17}},
    {"AUnitStungToDeathDoesNothing", "{unit: segment, health: 1}, {unit: archer}", "{unit: jelly}", {10, 15}},
    {"ADoubleAttackIsStungOnce",
     "{unit: dagger, skills: doubleattack, attacks: 2}",  // 30; then 10, 17: 33
     "{unit: jelly}",
     {5, 14}},
    {"NoStingWithoutAMove", "{unit: warrior, moved: false}", "{unit: jelly}", {10, 15}},
    {"NoStingWhenFrozen", "{unit: warrior}", "{unit: jelly, frozen: true}", {10, 15}},
    {"ACaptureEndsTheFight", "{unit: mindbender}, {unit: boomchi}", "{unit: giant}", {20, 0}},
    {"AShipHasItsPassengersHealth", "{unit: scoutship, passenger: Giant}", "{unit: warrior}", {40, 5}},
    {"AShipCarriesAWarriorUnlessTold", "{unit: scoutship}", "{unit: warrior}", {10, 5}},
    {"AUnitThatStaysIsStillCounted",
     "{unit: cloak, action: stay}, {unit: warrior}",
     "{unit: warrior}",
     {10, 5}},
    {"TheLargestStatsDoNotOverflow",
     "{attack: 1000, defence: 1, health: 1e10}",  // 10000, 100000: 4090, 40909
     "{attack: 1, defence: 1000, health: 1e10, defence_bonus: 10}",
     {1e10 - 4091, 1e10 - 409}},
};

INSTANTIATE_TEST_SUITE_P(Rules, PolytopiaBlow, testing::ValuesIn(worked_fights),
                         [](const auto& test) { return test.param.fact; });

TEST(PolytopiaGame, TheAttackerWinsThoughItsLastUnitIsSpent) {
  const Result result = result_of(polytopia("{unit: ciru}", "{unit: giant}"));
  EXPECT_EQ(metric(result, "attacker_win"), 1);
  EXPECT_EQ(metric(result, "attacker_stars_lost"), 5);
  EXPECT_EQ(metric(result, "defender_stars_lost"), 10);
}

TEST(PolytopiaGame, TheDefenderWinsOnlyIfEveryAttackerFell) {
  EXPECT_EQ(metric(result_of(polytopia("{unit: warrior}", "{unit: giant}")), "defender_win"), 1);
  EXPECT_EQ(metric(result_of(polytopia("{unit: warrior}, {unit: archer}", "{unit: giant}")), "unfinished"),
            1);
}

TEST(PolytopiaGame, TheDurationCountsTheBlowsThatWereStruck) {
  const Result result = result_of(
      polytopia("{unit: phychi, attacks: 2}, {unit: catapult}, {unit: warrior}", "{unit: warrior}"));
  EXPECT_EQ(metric(result, "duration"), 3);
  EXPECT_EQ(metric(result_of(polytopia("{unit: warrior}", "{unit: jelly}")), "duration"), 1);
}

TEST(PolytopiaGame, TheReportGivesTheDefendersFateEachBlowAndTheStars) {
  const Commentary said = commentary_of(polytopia("{unit: warrior, health: 5}", "{unit: mermaidwarrior}"));
  EXPECT_EQ(said.headline, "The mermaid warrior survives on 7.");
  EXPECT_THAT(said.verdict, HasSubstr("1 unit worth 2 stars"));
  EXPECT_THAT(said.tables.at(0).rows,
              testing::ElementsAre(Row{"Warrior", "attack", 3.0, 6.0, 0.0, 7.0, "falls"}));
  EXPECT_EQ(commentary_of(polytopia("{unit: shaman}", "{unit: giant, name: Goliath}")).headline,
            "Goliath is captured.");
}

TEST(PolytopiaGame, WhatTheGameForbidsIsRefusedWithItsCause) {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"{unit: giant, veteran: true}", "static"},
      {"{unit: cloak}", "infiltrate"},
      {"{unit: warrior, attacks: 2}", "doubleattack"},
      {"{unit: warrior, health: 11}", "maximum of 10"},
      {"{unit: warrior, action: explode}", "explode skill"},
      {"{unit: warrior, action: splash}", "splash skill"},
      {"{unit: boomchi, action: attack}", "range of 0"},
      {"{unit: archer, distance: 3}", "out of range"},
      {"{unit: scoutship, passenger: bombership}", "passenger"},
      {"{unit: scoutship, passenger: gaint}", "did you mean 'giant'"},
      {"{unit: warrior, skills: poisen}", "did you mean 'poison'"},
      {"{attack: 2, defence: 2}", "needs a health"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(complaint([&] { polytopia(mistake.first, "{unit: warrior}"); }), HasSubstr(mistake.second));
  }
}

TEST(PolytopiaGame, AStatWithNoEffectDrawsAWarning) {
  EXPECT_THAT(
      result_of(polytopia("{unit: rider, passenger: giant, frozen: true}", "{unit: giant, distance: 2}"))
          .warnings,
      testing::ElementsAre(HasSubstr("passenger"), HasSubstr("frozen"), HasSubstr("distance")));
}

TEST(PolytopiaGame, OnlyTheThreeBombsExplodeUnasked) {
  const Roster& roster = *games().at("polytopia-game")->roster;
  ASSERT_EQ(roster.units.size(), 57U);
  std::vector<std::string> bombs;
  for (const Unit& unit : roster.units) {
    if (unit.stats.text("skills").find("infiltrate") != std::string::npos) continue;
    const Commentary said = commentary_of(polytopia(fmt::format("{{unit: {}}}", unit.id), "{unit: giant}"));
    if (said.tables.at(0).rows.at(0).at(1) == Cell{"explode"}) bombs.push_back(unit.id);
  }
  EXPECT_THAT(bombs, testing::UnorderedElementsAre("boomchi", "bugegg", "segment"));
}

}  // namespace
}  // namespace battlecalc::armies_test
