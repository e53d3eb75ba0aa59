#include "framework/analysis/sweep/sweep.hpp"

#include <atomic>

#include "framework/analysis/compare/compare.hpp"
#include "framework/analysis/sweep/weights.hpp"
#include "tests/analysis/fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

Table swept(const Fight& fight, const SweepRequest& request) {
  TableSink sink;
  sweep(fight, request, sink);
  return sink.table;
}

std::vector<double> axis_values(const std::string& path, const std::string& values) {
  return numbers(swept(plain_duel(), {.vary = {path + "=" + values}}), path);
}

Fight archer() {
  return fight_from(R"(
ruleset: polytopia
attacker: {attack: 3, defence: 1, health: 5, stars: 10}
defender: {attack: 3, defence: 2, health: 5}
)");
}

TEST(Sweep, RangesHitTheirDecimalValuesExactly) {
  EXPECT_THAT(axis_values("rules.variance", "0.1..0.3:0.1"), ElementsAre(0.1, 0.2, 0.3));
  EXPECT_THAT(axis_values("rules.variance", "5%..25%:5%"), ElementsAre(0.05, 0.1, 0.15, 0.2, 0.25));
  EXPECT_THAT(axis_values("rules.variance", "5%..7%"), ElementsAre(0.05, 0.06, 0.07));
  EXPECT_THAT(axis_values("attacker.attack", "1000000.7..1000001:0.1"),
              ElementsAre(1000000.7, 1000000.8, 1000000.9, 1000001));
}

TEST(Sweep, AListMixesValuesWithRangesThatRunEitherWay) {
  EXPECT_THAT(axis_values("attacker.attack", "7, 40..51:5, 3..1,9..9"),
              ElementsAre(7, 40, 45, 50, 3, 2, 1, 9));
}

TEST(Sweep, TheLastPathChangesFastest) {
  const Table table = swept(plain_duel(), {.vary = {"attacker.attack=50,60", "Defender.Defense=10..30:10"},
                                           .metrics = {"attacker_damage_per_attack"}});
  EXPECT_THAT(numbers(table, "defender.defence"), ElementsAre(10, 20, 30, 10, 20, 30));
  EXPECT_THAT(numbers(table, "attacker_damage_per_attack"), are_near({40, 30, 20, 50, 40, 30}));
}

TEST(Sweep, ABarePathTakesEachNamedValue) {
  const Table table = swept(archer(), {.vary = {"rules.terrain"}, .metrics = {"attacker_damage_per_attack"}});
  EXPECT_THAT(words(table, "rules.terrain"), ElementsAre("none", "forest", "ruins", "city", "capital"));
  constexpr double blow = 3 * 1.05 * 5;
  EXPECT_THAT(numbers(table, "attacker_damage_per_attack"),
              are_near({blow / 7, blow / 7.5, blow / 7.5, blow / 8, blow / 9}));
}

TEST(Sweep, AWrongRequestNamesItsCause) {
  const auto fault = [](const SweepRequest& request) { return complaint([&] { swept(archer(), request); }); };
  EXPECT_THAT(fault({.vary = {"attacker.atack=1"}}), HasSubstr("did you mean"));
  EXPECT_THAT(fault({.vary = {"attacker.attack"}}), HasSubstr("needs values"));
  EXPECT_THAT(fault({.vary = {"attacker.attack=1..5:0"}}), HasSubstr("cannot be 0"));
  EXPECT_THAT(fault({.vary = {"attacker.attack=1,,2"}}), HasSubstr("no value"));
  EXPECT_THAT(fault({.vary = {"attacker.stars=90..110"}}), HasSubstr("from 0 to 100"));
  EXPECT_THAT(fault({.vary = {"rules.variance=5%..25%:5"}}), HasSubstr("'5%'"));
  EXPECT_THAT(fault({.vary = {"attacker.attack=0..1e12:1e-9"}}), HasSubstr("15 digits"));
  EXPECT_THAT(fault({.vary = {"attacker.hp=1", "attacker.health=2"}}), HasSubstr("varied twice"));
  EXPECT_THAT(fault({.vary = {"attacker.attack=1"}, .metrics = {"atacker_win"}}),
              HasSubstr("'attacker_win'?"));
}

TEST(Sweep, TooManyRowsAreRefusedBeforeAnyWork) {
  EXPECT_THROW(swept(archer(), {.vary = {"attacker.attack=1..11"}, .max_rows = 10}), Refusal);
  EXPECT_THROW(
      swept(archer(), {.vary = {"attacker.attack=1..1e9", "defender.attack=1..1e9", "attacker.hp=1..1e9"}}),
      Refusal);
}

TEST(Sweep, AnInvalidRowStaysAndSaysWhy) {
  const Fight fight = with_attack_at_most(plain_duel(), 60);
  const Table table = swept(fight, {.vary = {"attacker.attack=60,61"}});
  EXPECT_THAT(cells(table, "problem"), ElementsAre(Cell{}, Cell{"too sharp"}));
  EXPECT_THAT(cells(table, "attacker_win"), ElementsAre(Cell{1.0}, Cell{}));
  EXPECT_THAT(table.notes, Contains(HasSubstr("1 of 2")));
  EXPECT_THAT(complaint([&] { swept(fight, {.vary = {"attacker.attack=61,62"}}); }), HasSubstr("too sharp"));
}

TEST(Sweep, SampledRowsShareRandomNumbersAndCarryErrors) {
  Fight fight = archer();
  fight.settings = {.method = Method::simulate, .trials = 1000};
  // A change this small alters no fight's end, so only fresh random numbers could move the result.
  const Table table = swept(fight, {.vary = {"attacker.health=5.0000001..5.0000004:0.0000001"}});
  const std::vector<double> wins = numbers(table, "attacker_win");
  EXPECT_THAT(wins, Each(wins[0]));
  EXPECT_THAT(numbers(table, "attacker_win_se"),
              Each(testing::DoubleNear(std::sqrt(wins[0] * (1 - wins[0]) / 1000), 1e-4)));
  EXPECT_THAT(words(table, "method"), Each("simulate"));
}

TEST(Sweep, ShardsInOrderAreTheWholeOnAnyThreadCount) {
  Fight fight = plain_duel();
  SweepRequest request{.vary = {"attacker.attack=40..80:4", "defender.defence=10..30:3"}};
  const Table whole = swept(fight, request);
  fight.settings.threads = 1;
  for (const int count : {1, 3, 100}) {
    std::vector<Row> rows;
    for (int number = 1; number <= count; ++number) {
      request.shard = {number, count};
      std::ranges::copy(swept(fight, request).rows, std::back_inserter(rows));
    }
    EXPECT_EQ(rows, whole.rows) << count;
  }
}

TEST(Sweep, AShardIsFromOneToN) {
  EXPECT_EQ(read_shard("2/8").number, 2);
  for (const char* text : {"0/4", "5/4", "1/0", "3", "a/b", "1.5/4", "-1/4", "1/2/3"}) {
    EXPECT_THROW(read_shard(text), BadInput) << text;
  }
}

TEST(Sweep, TellsItsProgressAndStopsWhenAsked) {
  Fight fight = plain_duel();
  std::vector<double> shares;
  fight.settings.on_progress = [&](double share) { shares.push_back(share); };
  swept(fight, {.vary = {"attacker.attack=40..80"}});
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);

  std::atomic<int> asked = 0;
  fight.settings.should_stop = [&] { return ++asked > 50; };
  EXPECT_THROW(swept(fight, {.vary = {"attacker.attack=1..1e9"}}), Interrupted);
}

TEST(Weights, RankWhatOneMorePointChanges) {
  // The attacker deals attack × 5 / (defence + 5) × (1 + stars / 200).
  const Table table = stat_weights(archer(), {"attacker_damage_per_attack"});
  const std::vector<std::string> stats = words(table, "stat");
  ASSERT_EQ(stats.size(), 8);
  EXPECT_THAT(std::vector(stats.begin(), stats.begin() + 3),
              ElementsAre("attacker.attack", "defender.defence", "attacker.stars"));
  EXPECT_THAT(numbers(table, "attacker_damage_per_attack_change"),
              are_near({0.75, 15.75 / 8 - 2.25, 15.0 / 7 / 200, 0, 0, 0, 0, 0}));
}

TEST(Weights, SayHowMuchOfASampledChangeMayBeError) {
  Fight fight = archer();
  EXPECT_THAT(stat_weights(fight).notes, testing::Not(Contains(HasSubstr("sampling error"))));
  fight.settings = {.method = Method::simulate, .trials = 1000};
  EXPECT_THAT(stat_weights(fight).notes, Contains(HasSubstr("sampling error")));
}

TEST(Weights, NameAStatThatCanGoNoHigher) {
  Fight fight = archer();
  fight.scenario.unit(Side::attacker).stats.set("stars", 100);
  const Table table = stat_weights(fight);
  EXPECT_THAT(words(table, "stat"), testing::Not(Contains("attacker.stars")));
  EXPECT_THAT(table.notes, Contains(HasSubstr("no higher: attacker.stars")));
}

TEST(Compare, GivesTheInputsThatDifferAndTheChangesFromTheFirst) {
  const std::vector<NamedFight> fights{{"sword", plain_duel()},
                                       {"sword", plain_duel({"attacker.attack=85"})}};
  const Table table = compare(fights);
  EXPECT_THAT(words(table, "scenario"), ElementsAre("sword", "sword (2)"));
  EXPECT_THAT(numbers(table, "attacker.attack"), ElementsAre(60, 85));
  EXPECT_EQ(std::ranges::count(table.columns, "attacker.health", &Column::name), 0);
  EXPECT_THAT(numbers(table, "duration"), are_near({7, 3}));
  EXPECT_THAT(cells(table, "duration_change"), ElementsAre(Cell{}, Cell{-4.0}));
}

TEST(Compare, TellsDifferentArmiesApartByTheirUnits) {
  const auto army = [](const std::string& units) {
    return NamedFight{units,
                      fight_from("{ruleset: polytopia-game, defender: giant, attacker: '" + units + "'}")};
  };
  const Table table = compare(std::vector{army("archer, rider"), army("catapult")});
  EXPECT_THAT(words(table, "attacker.units"), ElementsAre("archer, rider", "catapult"));
  EXPECT_EQ(table.columns[4].name, "defender_health_left_change");
}

TEST(Compare, NeverSetsTurnsAgainstRounds) {
  const std::vector<NamedFight> fights{{"turns", plain_duel()}, {"rounds", archer()}};
  const Table table = compare(fights);
  EXPECT_THAT(words(table, "duration_unit"), ElementsAre("turns", "rounds"));
  EXPECT_THAT(cells(table, "duration_change"), Each(Cell{}));
  EXPECT_NEAR(std::get<double>(cells(table, "attacker_attacks_to_kill_change")[1]),
              numbers(table, "attacker_attacks_to_kill")[1] - 4, 1e-9);
}

}  // namespace
}  // namespace battlecalc
