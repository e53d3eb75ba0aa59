#include <fmt/format.h>

#include <array>
#include <numeric>
#include <random>
#include <variant>

#include "framework/config/scenario/write.hpp"
#include "framework/engine/play/matrix_game.hpp"
#include "tests/play/support.hpp"

namespace battlecalc::play {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(MatrixGames, HaveTheTextbookMix) {
  std::array<double, 2> mix{};
  // With x on the first row, 3x - 2(1 - x) = -x + (1 - x).
  EXPECT_NEAR(solve_matrix_game(std::array{3.0, -1.0, -2.0, 1.0}, mix), 1.0 / 7, 1e-14);
  EXPECT_NEAR(mix[0], 3.0 / 7, 1e-14);
  EXPECT_EQ(solve_matrix_game(std::array{1.0, 5.0, 2.0, 3.0}, mix), 2);
  EXPECT_EQ(mix[1], 1);
}

TEST(MatrixGames, WhatOneSideEnsuresTheOtherHoldsItTo) {
  std::mt19937 random{1};
  for (int game = 0; game < 300; ++game) {
    std::vector<double> rows(1 + random() % 9);
    std::vector<double> columns(1 + random() % 9);
    std::vector<double> payoffs(rows.size() * columns.size());
    std::vector<double> turned(payoffs.size());
    for (std::size_t cell = 0; cell < payoffs.size(); ++cell) {
      // Few values make for many ties, which is what can trip the simplex method.
      payoffs[cell] = static_cast<double>(random() % (game % 2 == 0 ? 3 : 1000));
      turned[cell % columns.size() * rows.size() + cell / columns.size()] = -payoffs[cell];
    }
    EXPECT_NEAR(solve_matrix_game(payoffs, rows), -solve_matrix_game(turned, columns), 1e-9);
    EXPECT_NEAR(std::accumulate(rows.begin(), rows.end(), 0.0), 1, 1e-12);
  }
}

TEST(BestPlay, IsForTheSidesThatAskForIt) {
  EXPECT_NEAR(score_in(one_turn), 0.5, 1e-12);
  EXPECT_NEAR(score_in(one_turn, {"tactics.defender=best"}), 0.5, 1e-12);
  EXPECT_NEAR(score_in(one_turn, {"tactics=best"}), 0.8, 1e-12);
  EXPECT_NEAR(score_in(one_turn + "tactics: Best", {"tactics.attacker=first"}), 0.5, 1e-12);
}

TEST(BestPlay, GivesEveryFigureOfTheFightThatFollows) {
  const Result result = solved(one_turn, {"tactics=best"});
  EXPECT_NEAR(*result.metrics["attacker_losses"], 0.2, 1e-12);
  EXPECT_NEAR(*result.metrics["duration"], 1, 1e-12);
  EXPECT_NEAR(result.units.attacker[0].damage_dealt, 0.8, 1e-12);
  for (const auto& [name, taken] : result.units.attacker[0].actions)
    EXPECT_NEAR(taken, name == "lunge" ? 1 : 0, 1e-12) << name;
}

TEST(BestPlay, AnOptionThatTheHabitNeverTakesLeavesARace) {
  const Fight habit = fight_in(one_turn, {"tactics.defender=best"});
  EXPECT_TRUE(std::holds_alternative<Race>(make_battle(*habit.ruleset, habit.scenario)));
}

std::string waiting_game(std::string_view side, double chance, bool habit_waits) {
  return fmt::format(R"(
ruleset:
  stats: {{health: whole, bold: flag}}
  status: {{exposed: false}}
  hit: target.exposed
  damage: 1
  actions:
    wait: {{optional: true, prefer: {2}, when: self.bold and not self.exposed, target: self}}
    shoot: {{when: self.bold and not self.exposed, hit: {1}, effects: {{self.exposed: true}}}}
attacker: {{health: 1, bold: {3}}}
defender: {{health: 1, bold: {4}}}
tactics: {{{0}: best}})",
                     side, chance, habit_waits, side == "attacker", side == "defender");
}

TEST(BestPlay, StallsOnlyWhereThatIsBestWhateverTheHabit) {
  for (const std::string side : {"attacker", "defender"}) {
    for (const bool habit_waits : {false, true}) {
      for (const double chance : {0.2, 0.4999, 0.5, 0.5001, 1.0}) {
        SCOPED_TRACE(waiting_game(side, chance, habit_waits));
        const Result result = solved(waiting_game(side, chance, habit_waits));
        const bool stalls = chance == 0.5 ? habit_waits : chance < 0.5;
        EXPECT_NEAR(*result.metrics["unfinished"], stalls ? 1 : 0, 1e-12);
        EXPECT_NEAR(*result.metrics[side + "_score"], std::max(0.5, chance), 1e-12);
      }
    }
  }
}

TEST(BestPlay, AmongEqualsTheHabitStands) {
  for (const bool gloats : {false, true}) {
    const Result result = solved(fmt::format(R"(
ruleset:
  stats: {{health: whole}}
  hit: if self.is_attacker then 30% else 0%
  damage: 1
  actions: {{gloat: {{optional: true, prefer: {}, uses: 2, when: self.is_attacker, target: self}}}}
attacker: {{health: 1}}
defender: {{health: 3}}
tactics: best)",
                                             gloats));
    EXPECT_NEAR(*result.metrics["duration"], 3 / 0.3 + (gloats ? 2 : 0), 1e-9);
  }
}

TEST(BestPlay, IsRightInAFightThatSeldomGetsAnywhere) {
  const double own = 2e-7;
  const double other = 1e-7;
  EXPECT_NEAR(score_in(R"(
ruleset:
  stats: {health: whole}
  hit: 0.0000001
  damage: 1
  actions: {aim: {optional: true, prefer: false, when: self.is_attacker, hit: 0.0000002}}
attacker: {health: 1}
defender: {health: 1}
tactics: best)"),
              own / (own + other - own * other), 1e-8);
}

TEST(BestPlay, SolvesALargeLoopInWhichEitherSideMayStall) {
  // Resting undoes any wound and a blow deals at most 2, so neither ever need fall.
  const std::string text = R"(
ruleset:
  stats: {health: whole}
  hit: 50%
  damage: d2
  actions: {rest: {optional: true, prefer: false, target: self, effects: {heal_self: 9}}}
attacker: {health: 9}
defender: {health: 9}
)";
  EXPECT_NEAR(*solved(text, {"tactics=best"}).metrics["unfinished"], 1, 1e-9);
  EXPECT_NEAR(*solved(text, {"tactics.defender=best"}).metrics["defender_win"], 1, 1e-9);
}

TEST(BestPlay, MixesWhereBothChooseAtOnceAndATieIsPlayedAgain) {
  // A guard beats a thrust, a thrust a feint, and a feint a guard, but the attacker's feint only half the
  // time. With a tie worth v, the matrix is [[v, 1, 0], [0, v, 1], [(1 + v) / 2, 0, v]], and its value is v.
  const double value = score_in(R"(
ruleset:
  stats: {health: whole}
  damage: 1
  hit: if target.action == "guard" then (if self.is_attacker then 50% else 100%) else 0%
  schedule: simultaneous
  actions:
    guard: {optional: true, hit: target.action == "thrust"}
    thrust: {optional: true, hit: target.action == "attack"}
attacker: {health: 1}
defender: {health: 1}
tactics: best)");
  // Less v, that matrix has no determinant: (1 - v)^3 / 2 = v^3.
  EXPECT_NEAR(value, 1 / (1 + std::cbrt(2)), 1e-9);
}

TEST(BestPlay, GivesAnIntervalWhereNoPlayIsBest) {
  // With punches to spare, the attacker can come as near to a sure win as it likes, but not reach it.
  const Result result = solved(punch, {"attacker.punches=1000000000"});
  EXPECT_GT(*result.metrics["attacker_score"], 0.99);
  EXPECT_THAT(result.warnings,
              Contains(testing::AllOf(HasSubstr("only known to be from 0.99"), HasSubstr("to 1"))));
}

/// A sure blow that costs the attacker 2 of its 3 health, or one that lands half the time and then costs all.
const std::string costly_blow = R"(
ruleset:
  stats: {health: whole}
  hit: if self.is_attacker then 50% else 100%
  damage: 3
  actions:
    burn: {optional: true, prefer: false, when: self.is_attacker, hit: true, effects: {harm_self: 2}}
  metrics:
    edge: {formula: 2 * attacker_health_left - attacker_win, better: higher}
    odds: {formula: attacker_win * attacker_health_left, better: higher}
    SIDE_hurt: {at_end: 3 - self.health, better: lower}
    unjudged: {at_end: self.health}
attacker: {health: 3}
defender: {health: 3}
tactics: {attacker: best}
)";

TEST(Goals, AreAnyMeanOverEndingsAndPulledTheRightWay) {
  const auto win_for = [](const std::string& goal) {
    return *solved(costly_blow, {"tactics.goal=" + goal}).metrics["attacker_win"];
  };
  for (const char* sure :
       {"attacker_score", "defender_score", "defender_losses", "Attacker Win", "defender_hurt"})
    EXPECT_NEAR(win_for(sure), 1, 1e-12) << sure;
  for (const char* sparing : {"attacker_health_left", "edge", "attacker_hurt"})
    EXPECT_NEAR(win_for(sparing), 0.5, 1e-12) << sparing;
}

TEST(Goals, ThatAreNoSuchMeanAreRefusedByName) {
  const auto mistake_for = [](const std::string& goal) {
    return mistake_in(costly_blow, {"tactics.goal=" + goal});
  };
  EXPECT_THAT(mistake_for("edgy"), HasSubstr("did you mean 'edge'?"));
  EXPECT_THAT(mistake_for("unjudged"), HasSubstr("better: higher"));
  EXPECT_THAT(mistake_for("odds"), HasSubstr("'odds' is no mean over the ways that fights end"));
  EXPECT_THAT(mistake_for("attacker_duration_on_win"), HasSubstr("is no mean"));
}

TEST(Goals, AreSavedWithTheTactics) {
  const Fight fight = fight_in(
      "ruleset: risk\nattacker: {armies: 3}\ndefender: {armies: 2}\n"
      "tactics: {attacker: best, goal: Swing}");
  const Scenario saved = fight_in(write_scenario(fight)).scenario;
  EXPECT_EQ(saved.goal, "swing");
  EXPECT_EQ(saved.plays_best, (PerSide<bool>{true, false}));
}

TEST(Risk, TheAttackerRetreatsOnlyIfThatIsWorthMore) {
  // One die beats the better of two in 55 of 216 throws, and one in 15 of 36.
  const std::string text = "ruleset: risk\nattacker: {armies: 1}\ndefender: {armies: 2}\ntactics: best";
  EXPECT_NEAR(score_in(text), 55.0 / 216 / 2, 1e-12);
  EXPECT_NEAR(*solved(text, {"tactics.goal=attacker_win"}).metrics["attacker_win"], 55.0 / 216 * 15 / 36,
              1e-12);
  EXPECT_NEAR(*solved(text, {"tactics.goal=swing"}).metrics["swing"], (55.0 - 161) / 216, 1e-12);
}

TEST(Risk, AnOldVariantKeepsItsAnswer) {
  const std::string sides = "}\nattacker: {armies: 1}\ndefender: {armies: 1}";
  // Against the clock both sides throw, and the attacker first.
  EXPECT_NEAR(score_in("ruleset: {extends: risk, schedule: {policy: timed, interval: 1}" + sides), 15.0 / 36,
              1e-12);
  EXPECT_EQ(solved("ruleset: {extends: risk, metrics: {swing: 7}" + sides).metrics["swing"], 7);
}

}  // namespace
}  // namespace battlecalc::play
