#include <cmath>

#include "framework/engine/run.hpp"
#include "tests/analysis/battle_fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;

/// One round, in which the attacker fells its enemy half the time, and is felled a fifth of the time.
Fight one_exchange(const std::string& more_keys = "") {
  return fight_from(
      "ruleset: {stats: {health: whole, aim: fraction}, hit: chance(self.aim), damage: 1, "
      "schedule: {policy: simultaneous, limit: 1}" +
      more_keys + "}\nattacker: {health: 1, aim: 50%}\ndefender: {health: 1, aim: 20%}");
}

TEST(Score, ADrawAndAnUnfinishedFightAreHalfAWin) {
  // A win 40%, a loss 10%, a draw 10% and no end 40%.
  const Fight fight = one_exchange();
  const Metrics exact = run(*fight.ruleset, fight.scenario).metrics;
  EXPECT_NEAR(exact["attacker_score"].value(), 0.65, 1e-12);
  EXPECT_NEAR(exact["defender_score"].value(), 0.35, 1e-12);

  const Metrics sampled = run(*fight.ruleset, fight.scenario, {.method = Method::simulate}).metrics;
  const double error = std::sqrt((0.4 + 0.5 / 4 - 0.65 * 0.65) / 20'000);
  EXPECT_NEAR(sampled["attacker_score"].value(), 0.65, 4 * error);
  EXPECT_NEAR(sampled.find("attacker_score")->standard_error.value(), error, error / 20);
}

TEST(Score, AFileThatDefinesTheNameKeepsIt) {
  const Fight own = one_exchange(", metrics: {SIDE_score: 100 * self_win, twice: 2 * attacker_score}");
  const Metrics metrics = run(*own.ruleset, own.scenario).metrics;
  EXPECT_NEAR(metrics["defender_score"].value(), 10, 1e-9);
  EXPECT_NEAR(metrics["twice"].value(), 80, 1e-9);

  const Fight let = one_exchange(", let: {attacker_score: 7}, metrics: {twice: 2 * attacker_score}");
  EXPECT_EQ(run(*let.ruleset, let.scenario).metrics["twice"], 14);
}

}  // namespace
}  // namespace battlecalc
