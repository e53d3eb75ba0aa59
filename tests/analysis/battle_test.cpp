#include "framework/analysis/compare/compare.hpp"
#include "framework/analysis/solve/solve.hpp"
#include "framework/analysis/sweep/sweep.hpp"
#include "tests/analysis/battle_fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::ElementsAre;
using testing::HasSubstr;

/// The hero fells a goblin a round, so n of them deal it n + (n - 1) + ... + 1 damage.
Fight ambush(const std::vector<std::string>& overrides = {}) {
  return fight_from(volley_game +
                        "attacker: {name: Hero, health: 11, attack: 2}\ndefender: {name: Goblin, health: 2, "
                        "attack: 1, count: 2}",
                    overrides);
}

Table swept(const Fight& fight, const std::string& vary, const std::string& metrics) {
  TableSink sink;
  sweep(fight, {.vary = {vary}, .metrics = {metrics}}, sink);
  return sink.table;
}

TEST(BattleQuestions, ACountIsVariedByItsEntrysName) {
  const Table table = swept(ambush(), "defender.goblin.count=0..4", "attacker_health_left");
  EXPECT_EQ(table.columns[0].name, "defender.goblin.count");
  EXPECT_EQ(table.columns[0].label, "Goblin count");
  EXPECT_THAT(cells(table, "attacker_health_left"),
              ElementsAre(Cell{}, Cell{10.0}, Cell{8.0}, Cell{5.0}, Cell{1.0}));
}

TEST(BattleQuestions, SolveFindsTheMostThatCanBeBeaten) {
  const Solution solution = solve(ambush(), {.path = "defender.goblin.count", .target = "attacker_win>=90%"});
  EXPECT_EQ(solution.value, 4);
  EXPECT_EQ(solution.evidence.title,
            "Goblin count must be at most 4 for the attacker's win chance to be at least 90%.");
}

TEST(BattleQuestions, TacticsAreVariedByName) {
  // The ogre takes three rounds and deals 1; the imp takes one and deals 2.
  const Fight fight =
      ambush({"defender=[{health: 6, attack: 1}, {health: 2, attack: 2}]", "attacker.health=20"});
  EXPECT_THAT(
      numbers(swept(fight, "tactics.attacker=weakest,first", "attacker_health_left"), "attacker_health_left"),
      ElementsAre(20 - 4 - 2, 20 - 3 - 8));
}

TEST(BattleQuestions, CompareShowsCountsAndOtherLineups) {
  const std::vector<NamedFight> counts{{"a", ambush()}, {"b", ambush({"defender.count=3"})}};
  EXPECT_THAT(numbers(compare(counts), "defender.count"), ElementsAre(2, 3));
  EXPECT_THAT(numbers(compare(counts), "defender_losses"), ElementsAre(2, 3));
  const std::vector<NamedFight> lineups{
      {"a", ambush()},
      {"b", ambush({"waves=[{name: Imp, health: 1, attack: 1}, {name: Rat, health: 1, attack: 1}]"})}};
  EXPECT_THAT(words(compare(lineups), "defender.units"), ElementsAre("2 Goblin", "Imp, then Rat"));
}

Fight levelling() {
  return fight_from(volley_game + R"(
let: {level: 1}
items: [{name: Axe, slot: hand, attack: 2}, {name: Pike, slot: hand, multiply: {attack: 4}}]
attacker: {health: 100, attack: = level, gear: axe}
defender: {health: 24, attack: 1}
)");
}

TEST(Questions, AVariedLetReachesItsFormulasBeforeTheGearGoesOn) {
  EXPECT_THAT(numbers(swept(levelling(), "let.level=1,2,4,6", "duration"), "duration"),
              ElementsAre(8, 6, 4, 3));
  EXPECT_EQ(solve(levelling(), {.path = "let.level", .target = "duration<=4"}).value, 4);
}

TEST(Questions, AVariedStatTakesThePlaceOfItsFormulaAndKeepsTheGear) {
  EXPECT_THAT(numbers(swept(levelling(), "attacker.attack=10", "duration"), "duration"), ElementsAre(2));
}

TEST(Questions, GearIsVariedOverEachItem) {
  const Table table = swept(levelling(), "attacker.gear", "duration");
  EXPECT_THAT(words(table, "attacker.gear"), ElementsAre("none", "Axe", "Pike"));
  EXPECT_THAT(numbers(table, "duration"), ElementsAre(24, 8, 6));
}

TEST(Questions, APercentileIsTheLeastValueThatReachesItsShare) {
  // Each round the attacker wins with its aim, so at 50% the fight is over by round n with chance 1 - 1/2^n.
  const Fight fight = fight_from(
      volley_game + "attacker: {health: 3, attack: 1, aim: 50%}\ndefender: {health: 1, attack: 0}");
  const Table table =
      swept(fight, "attacker.aim=50%", "duration_p50,duration_p51,Duration P90,defender_losses_p1");
  EXPECT_THAT(std::span(table.rows[0]).subspan(1, 4),
              ElementsAre(Cell{1.0}, Cell{2.0}, Cell{4.0}, Cell{1.0}));
  EXPECT_EQ(table.columns[2].label, "51st percentile duration");
  EXPECT_EQ(table.columns[2].unit, "rounds");
  EXPECT_EQ(solve(fight, {.path = "attacker.aim", .target = "duration_p75<=2", .range = "10%..90%:5%"}).value,
            0.5);
  EXPECT_THAT(complaint([&] { swept(fight, "attacker.aim=50%", "duration_p100"); }),
              HasSubstr("from 1 to 99"));
}

}  // namespace
}  // namespace battlecalc
