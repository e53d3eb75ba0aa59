#include "framework/analysis/matrix/ranking.hpp"

#include "tests/analysis/fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Unit fighter(const std::string& name, double attack, double health, double cost) {
  return {.name = name, .stats = {{"attack", attack}, {"defence", 0}, {"health", health}, {"cost", cost}}};
}

/// The attacks that each (down) needs to kill each (across):
///
///             Rat  Wolf  Bear
///     Rat      2    3     6
///     Wolf     1    2     3
///     Bear     1    1     2
Roster beasts() {
  return {.units = {fighter("Rat", 10, 20, 1), fighter("Wolf", 20, 30, 2), fighter("Bear", 30, 60, 10)}};
}

MatrixRequest with_roster(MatrixRequest request, const Roster& roster = beasts()) {
  const Fight fight = plain_duel();
  for (const Side side : both_sides)
    request.entrants[side] = entrants_of(fight.ruleset->schema, roster, side);
  return request;
}

Table played(const MatrixRequest& request, const Fight& fight = plain_duel()) {
  TableSink sink;
  matrix(fight, request, sink);
  return sink.table;
}

Table ranking_of(const Fight& fight, const MatrixRequest& request) {
  return rank_matrix(fight, request).table;
}

TEST(Matrix, PlaysEachAttackerAgainstEachDefenderInOrder) {
  const Table table = played(with_roster({.metrics = {"attacker_win,attacker_attacks_to_kill"}}));
  EXPECT_EQ(words(table, "attacker")[3], "Wolf");
  EXPECT_EQ(words(table, "defender")[3], "Rat");
  EXPECT_THAT(numbers(table, "attacker_attacks_to_kill"), are_near({2, 3, 6, 1, 2, 3, 1, 1, 2}));
  EXPECT_THAT(numbers(table, "attacker_win"), are_near({1, 0, 0, 1, 1, 0, 1, 1, 1}));
}

TEST(Matrix, BothOrdersTakeAwayTheFirstStrike) {
  const Table table =
      played(with_roster({.metrics = {"attacker_win,duration,attacker_health_on_win"}, .both_orders = true}));
  EXPECT_THAT(numbers(table, "attacker_win"), are_near({0.5, 0, 0, 1, 0.5, 0, 1, 1, 0.5}));
  // Wolf v Rat ends in 1 turn or 2, and the Wolf has 30 or 20 left.
  EXPECT_EQ(numbers(table, "duration")[3], 1.5);
  EXPECT_EQ(cells(table, "attacker_health_on_win")[3], Cell{25.0});
  // A Rat beats a Rat only by striking first, and then has taken one blow.
  EXPECT_EQ(cells(table, "attacker_health_on_win")[0], Cell{10.0});
  EXPECT_EQ(cells(table, "attacker_health_on_win")[1], Cell{});
}

TEST(Matrix, RanksByTheMeanAgainstTheOthersAndByWorthOnlyIfAsked) {
  const Table table = ranking_of(plain_duel(), with_roster({.both_orders = true}));
  EXPECT_THAT(words(table, "unit"), ElementsAre("Bear", "Wolf", "Rat"));
  EXPECT_THAT(numbers(table, "attacker_win"), are_near({1, 0.5, 0}));
  EXPECT_EQ(std::ranges::count(table.columns, "worth_for_cost", &Column::name), 0);
  const Table by_worth =
      ranking_of(plain_duel(), with_roster({.rank = "worth_for_cost", .both_orders = true}));
  EXPECT_THAT(words(by_worth, "unit"), ElementsAre("Wolf", "Bear", "Rat"));
  EXPECT_THAT(numbers(by_worth, "worth_for_cost"), are_near({0.5 / 2, 1.0 / 10, 0}));
}

TEST(Matrix, RanksFewerFirstWhereThatIsBetterUnlessReversed) {
  MatrixRequest request = with_roster({.rank = "attacker_attacks_to_kill"});
  EXPECT_THAT(numbers(ranking_of(plain_duel(), request), "attacker_attacks_to_kill"), are_near({1, 2, 4.5}));
  request.reverse = true;
  EXPECT_THAT(words(ranking_of(plain_duel(), request), "unit"), ElementsAre("Rat", "Wolf", "Bear"));
}

TEST(Matrix, FlagsADominatedUnitWithTheCheapestThatBeatsIt) {
  Roster roster = beasts();
  roster.units.push_back(fighter("Bear", 30, 60, 12));
  const Table table = ranking_of(plain_duel(), with_roster({}, roster));
  EXPECT_THAT(words(table, "unit"), ElementsAre("Bear", "Bear (2)", "Wolf", "Rat"));
  EXPECT_THAT(cells(table, "dominated_by"), ElementsAre(Cell{}, Cell{}, Cell{"Bear"}, Cell{"Wolf"}));
}

TEST(Matrix, AUnitThatIsBetterInOneMatchupIsNotDominated) {
  // The Mole needs 2 attacks against a Rat where the Pike needs 1, but only it beats the Bear.
  MatrixRequest request = with_roster({.rank = "attacker_health_left"});
  Unit mole = fighter("Mole", 10, 50, 1);
  mole.stats.set("defence", 29);
  request.entrants.attacker = entrants_of(plain_duel().ruleset->schema,
                                          {.units = {mole, fighter("Pike", 20, 50, 1)}}, Side::attacker);
  EXPECT_THAT(cells(ranking_of(plain_duel(), request), "dominated_by"), ElementsAre(Cell{}, Cell{}));
}

TEST(Matrix, OneAttackerGetsItsOpponentsRanked) {
  const Fight fight = plain_duel({"attacker.attack=20", "attacker.defence=0", "attacker.health=30"});
  MatrixRequest request = with_roster({});
  std::ranges::reverse(request.entrants.defender);
  request.entrants.attacker = {entrant_of(fight, Side::attacker)};
  const Table table = ranking_of(fight, request);
  EXPECT_THAT(words(table, "unit"), ElementsAre("Rat", "Wolf", "Bear"));
  EXPECT_THAT(table.notes, Contains(HasSubstr("beats 2 of 3")));
}

TEST(Matrix, AUnitThatCannotFightKeepsItsRowsAndSaysWhy) {
  Roster roster = beasts();
  roster.units.insert(roster.units.begin(), {.name = "Ghost", .stats = {{"attack", 5}, {"defence", 0}}});
  const Table table = played(with_roster({}, roster));
  ASSERT_EQ(table.rows.size(), 16);
  EXPECT_THAT(std::get<std::string>(cells(table, "problem")[1]), HasSubstr("health"));
  const Table ranking = ranking_of(plain_duel(), with_roster({}, roster));
  EXPECT_THAT(words(ranking, "unit"), ElementsAre("Bear", "Wolf", "Rat", "Ghost"));
}

TEST(Matrix, AUnitDoesNotRiseByTheFightsThatItMisses) {
  // The Rat beats the Mouse and would lose the rest, which have no answer. The Wolf loses only to the Bear.
  Fight fight = plain_duel();
  Ruleset strict = *fight.ruleset;
  strict.check = [](const Scenario& scenario) {
    const bool sound =
        scenario.unit(Side::attacker).name != "Rat" || scenario.unit(Side::defender).stats["health"] <= 20;
    return sound ? std::vector<Problem>{} : std::vector<Problem>{{.message = "too large"}};
  };
  fight.ruleset = std::make_shared<const Ruleset>(std::move(strict));
  Roster roster = beasts();
  roster.units.push_back(fighter("Mouse", 1, 1, 1));
  EXPECT_THAT(words(ranking_of(fight, with_roster({}, roster)), "unit"),
              ElementsAre("Bear", "Wolf", "Mouse", "Rat"));
}

TEST(Matrix, GroupsAreTheOpponentsWhereARosterHasThem) {
  Roster roster = beasts();
  roster.groups = {{.id = "den", .name = "Den", .units = {roster.units[0], roster.units[1]}}};
  const MatrixRequest request = with_roster({}, roster);
  EXPECT_EQ(request.entrants.attacker.size(), 3);
  ASSERT_EQ(request.entrants.defender.size(), 1);
  EXPECT_EQ(request.entrants.defender[0].units.size(), 2);
}

TEST(Matrix, AWrongRequestNamesItsCause) {
  const auto fault = [](const MatrixRequest& request) {
    return complaint([&] { ranking_of(plain_duel(), request); });
  };
  EXPECT_THAT(fault({}), HasSubstr("no unit"));
  EXPECT_THAT(fault(with_roster({.shard = {1, 2}})), HasSubstr("shard"));
  EXPECT_THAT(fault(with_roster({.max_rows = 8})), HasSubstr("9 rows"));
  EXPECT_THAT(fault(with_roster({.metrics = {"duration"}, .rank = "worth_for_cost"})),
              HasSubstr("more is better"));
}

}  // namespace
}  // namespace battlecalc
