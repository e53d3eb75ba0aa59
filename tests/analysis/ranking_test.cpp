#include <atomic>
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
      {.rank = "worth_for_cost", .budget = 0.7});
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

TEST(Ranking, LosingCheaplyRanksBelowWinning) {
  const Table table = ranked(
                          "defender: {health: 6, attack: 1}\nroster: [{name: Glass, health: 1, attack: 1}, "
                          "{name: Slow, health: 9, attack: 1}, {name: Quick, health: 9, attack: 3}]",
                          {.rank = "attacker_damage_taken"})
                          .table;
  EXPECT_THAT(words(table, "unit"), ElementsAre("Quick", "Slow", "Glass"));
  EXPECT_THAT(numbers(table, "attacker_damage_taken"), are_near({2, 6, 1}));
}

TEST(Ranking, ItWarnsWhereTheBudgetsRoundingDecides) {
  const auto notes = [](int cost, double budget) {
    return ranked("roster: [{name: Ant, cost: 10, health: 1, attack: 1}, {name: Bee, cost: " +
                      std::to_string(cost) + ", health: 2, attack: 2}]",
                  {.budget = budget})
        .table.notes;
  };
  // A budget of 30 buys one bee, and leaves 14.
  EXPECT_THAT(notes(16, 30), testing::IsSupersetOf({HasSubstr("47% for Bee. A budget of 80 leaves"),
                                                    HasSubstr("more than one")}));
  EXPECT_THAT(notes(16, 160), testing::Not(Contains(HasSubstr("Warning"))));
  EXPECT_THAT(ranked("roster: [{name: Ant, cost: 10, health: 9, attack: 1}, {name: Bee, cost: 10.05, health: "
                     "9, attack: 1}]",
                     {.budget = 100})
                  .table.notes,
              Contains(HasSubstr(
                  "rounding decides some results, which equal spending would not give: Ant beats Bee")));
}

TEST(Ranking, AOneSidedMatchupIsSparedMostOfItsTrials) {
  const LoadedFight loaded = volley_with_open_sides(
      "roster: [{name: Ant, cost: 1, health: 3, attack: 1, aim: 50%}, {name: Bee, cost: 1, health: 30, "
      "attack: 9, aim: 50%}]\n"
      "simulation: {method: simulate}");
  MatrixRequest request{.budget = 3, .spares_trials = true};
  for (const Side side : both_sides)
    request.entrants[side] = entrants_of(loaded.fight.ruleset->schema, *loaded.roster, side);
  std::atomic<int> fights = 0;
  Fight fight = loaded.fight;
  Ruleset counting = *fight.ruleset;
  counting.warn = [&](const Scenario&, const Result& result) {
    fights += static_cast<int>(result.trials);
    return std::vector<std::string>{};
  };
  fight.ruleset = std::make_shared<const Ruleset>(std::move(counting));
  TableSink sink;
  matrix(fight, request, sink);
  // Two mirror matches of up to 20,000 trials, and two routs of under a tenth of that.
  EXPECT_THAT(fights.load(), testing::AllOf(testing::Gt(36'000), testing::Lt(44'000)));
}

TEST(Ranking, AUnitThatCannotWinHasNoFairCost) {
  const Table table =
      ranked(
          "roster: [{name: A, cost: 1, health: 1, attack: 1}, {name: B, cost: 2, health: 1, attack: 1},"
          " {name: Sheep, cost: 1, health: 1, attack: 0}]",
          {.rank = "fair_cost", .budget = 4})
          .table;
  EXPECT_THAT(cells(table, "fair_cost"), ElementsAre(Cell{1.5}, Cell{1.5}, Cell{}));
  EXPECT_THAT(table.notes, Contains(testing::ContainsRegex("no fair cost.*Sheep")));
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
  EXPECT_THAT(ranking.table.notes, Contains(HasSubstr("A cycle at these costs: Rock beats Scissors")));
  EXPECT_THAT(*ranked("roster: [{name: A, health: 1, attack: 1}, {name: B, health: 2, attack: 1}, {name: C, "
                      "health: 3, attack: 1}]",
                      {})
                   .cycles,
              IsEmpty());
}

}  // namespace
}  // namespace battlecalc
