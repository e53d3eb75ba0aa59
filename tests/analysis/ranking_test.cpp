#include <cmath>

#include "framework/analysis/matrix/ranking.hpp"
#include "tests/analysis/battle_fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Ranking ranked(const LoadedFight& loaded, MatrixRequest request) {
  for (const Side side : both_sides) {
    const bool kept = !loaded.fight.scenario.sides[side].empty();
    request.entrants[side] = kept ? std::vector{entrant_of(loaded.fight, side)}
                                  : entrants_of(loaded.fight.ruleset->schema, *loaded.roster, side);
  }
  return rank_matrix(loaded.fight, request);
}

Ranking ranked(const std::string& scenario, const MatrixRequest& request) {
  return ranked(volley_with_open_sides(scenario), request);
}

TEST(Ranking, ADrawCountsAsHalf) {
  // Against a sure shot that needs two rounds, the bomber always draws. The gambler has two shots at 20%: it
  // wins with the first, and draws with the second.
  const Table table = ranked(
                          "defender: {health: 2, attack: 1}\nroster: [{name: Gambler, health: 2, attack: 2, "
                          "aim: 20%}, {name: Bomber, health: 1, attack: 2}]",
                          {})
                          .table;
  EXPECT_THAT(words(table, "unit"), ElementsAre("Bomber", "Gambler"));
  EXPECT_THAT(numbers(table, "score"), are_near({0.5, 0.2 + 0.8 * 0.2 / 2}));
  EXPECT_THAT(numbers(table, "attacker_win"), are_near({0, 0.2}));
}

TEST(Ranking, FallingQuicklyIsNotTheLeastDuration) {
  const Table table = ranked(
                          "defender: {health: 6, attack: 1}\nroster: [{name: Glass, health: 1, attack: 1}, "
                          "{name: Slow, health: 9, attack: 1},"
                          " {name: Quick, health: 9, attack: 3}]",
                          {.rank = "duration"})
                          .table;
  EXPECT_THAT(words(table, "unit"), ElementsAre("Quick", "Slow", "Glass"));
  EXPECT_THAT(cells(table, "duration_per_win"), ElementsAre(Cell{2.0}, Cell{6.0}, Cell{}));
}

TEST(Ranking, ABudgetBuysAsManyAsItCan) {
  const Ranking ranking = ranked(
      "roster: [{name: Ant, cost: 0.1, health: 1, attack: 1}, {name: Bee, cost: 0.2, health: 1, attack: 1},"
      " {name: Yak, cost: 9, health: 9, attack: 9}]",
      {.budget = 0.7});
  EXPECT_THAT(words(ranking.table, "unit"), ElementsAre("Ant", "Bee"));
  EXPECT_THAT(numbers(ranking.table, "count"), ElementsAre(7, 3));
  EXPECT_THAT(ranking.table.notes, Contains(HasSubstr("above the budget: Yak")));
  // One against one they always draw, so their worth is half a win for their cost.
  EXPECT_THAT(numbers(ranking.table, "worth_for_cost"), are_near({5, 2.5}));
  // They are the same unit, so they share the roster's total equally.
  EXPECT_THAT(numbers(ranking.table, "fair_cost"), are_near({0.15, 0.15}));
}

TEST(Ranking, FairCostsFollowTheSquareLaw) {
  // Under aimed fire an army's strength is its number squared, times each unit's health and damage. So a fair
  // price goes as the root of health times damage: 1, 2, 2 and 4, which a total of 18 doubles.
  const Table table = ranked(
                          "roster: [{name: Militia, cost: 3, health: 12, attack: 1}, {name: Archer, cost: 5, "
                          "health: 12, attack: 4},"
                          " {name: Guard, cost: 4, health: 48, attack: 1}, {name: Knight, cost: 6, health: "
                          "48, attack: 4}]\nsimulation: {trials: 2, method: simulate}",
                          {.rank = "fair_cost", .budget = 90})
                          .table;
  EXPECT_EQ(words(table, "unit").front(), "Knight");
  EXPECT_THAT(numbers(table, "fair_cost"),
              ElementsAre(DoubleNear(8, 0.4), DoubleNear(4, 0.2), DoubleNear(4, 0.2), DoubleNear(2, 0.1)));
  EXPECT_THAT(table.notes[0], AllOf(HasSubstr("underpriced is Knight"), HasSubstr("overpriced is Militia")));
}

TEST(Ranking, AUnitThatCannotWinHasNoFairCost) {
  const Table table =
      ranked(
          "roster: [{name: A, cost: 1, health: 1, attack: 1}, {name: B, cost: 2, health: 1, attack: 1},"
          " {name: Sheep, cost: 1, health: 1, attack: 0}]",
          {.rank = "fair_cost", .budget = 4})
          .table;
  EXPECT_THAT(cells(table, "fair_cost"), ElementsAre(Cell{1.5}, Cell{1.5}, Cell{}));
}

TEST(Ranking, ACycleIsReported) {
  const std::string game = R"(
ruleset:
  name: hands
  stats: {health: {type: whole, default: 4}, kind: {type: whole}, prey: {type: whole}}
  damage: if self.prey == target.kind then 2 else 1
  schedule: simultaneous
roster: [{name: Rock, cost: 1, kind: 1, prey: 2}, {name: Paper, cost: 1, kind: 3, prey: 1}, {name: Scissors, cost: 1, kind: 2, prey: 3}]
)";
  const Ranking ranking =
      ranked(read_fight({.document = parse_yaml(game, "f"), .open = {true, true}}, {games()}), {.budget = 3});
  EXPECT_THAT(*ranking.cycles, ElementsAre(ElementsAre("Rock", "Scissors", "Paper")));
  EXPECT_THAT(numbers(ranking.table, "fair_cost"), are_near({1, 1, 1}));
  EXPECT_THAT(*ranked("roster: [{name: A, health: 1, attack: 1}, {name: B, health: 2, attack: 1}, {name: C, "
                      "health: 3, attack: 1}]",
                      {})
                   .cycles,
              IsEmpty());
}

}  // namespace
}  // namespace battlecalc
