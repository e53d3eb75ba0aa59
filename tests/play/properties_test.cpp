#include <fmt/format.h>

#include <array>
#include <cmath>
#include <random>

#include "framework/engine/play/walkthrough.hpp"
#include "tests/play/support.hpp"
#include "tests/support/results.hpp"

namespace battlecalc::play {
namespace {

/// A small fight with choices. Each side's `habit` says when it takes what is optional.
struct GeneratedGame {
  explicit GeneratedGame(unsigned seed) : is_at_once(seed % 3 == 0) {
    std::mt19937 random{seed};
    const auto among = [&](const auto& items) { return items.at(random() % items.size()); };
    const std::array actions{
        "uses: 1, target: self, effects: {heal_self: 2}",
        "uses: 2, hit: 40%, damage: 3",
        "when: chance(50%), hit: true, damage: 2, effects: {harm_self: 1}",
        "uses: 1, target: {side: allies}, effects: {heal_target: d2}",
        "target: self, effects: {self.guarded: not self.guarded}",
        "for_each: {force: [1, 2]}, uses: 1, hit: 1 / force, damage: force + 1",
        "uses: 1, strikes: 2, hit: 50%, damage: 1",
    };
    const std::array triggers{
        "event: struck, uses: 1, hit: 50%, damage: 1",
        "event: round_end, uses: 1, effects: {heal_self: 1}",
        "event: round_end, steps: [{if: chance(30%), then: [{end: draw}], else: [{harm_self: 1}]}]",
    };
    const std::array in_turn{"{policy: rounds}", "{policy: rounds, ties: coin, limit: 5}",
                             "{policy: timed, interval: 1 + self.power}"};
    const std::array at_once{"{policy: simultaneous}", "{policy: rounds, declare: true, limit: 4}"};
    const std::string schedule = is_at_once ? among(at_once) : among(in_turn);
    const std::string trigger = schedule.find("timed") != std::string::npos ? triggers[0] : among(triggers);
    const auto unit = [&] {
      const auto health = 2 + random() % 2;
      return fmt::format("{{health: {}, power: {}}}", health, 1 + random() % 2);
    };
    PerSide<std::string> sides;
    for (const Side side : both_sides) sides[side] = unit();
    if (seed % 4 != 0) sides[seed % 2 == 0 ? Side::attacker : Side::defender] += ", " + unit();
    const char* action = among(actions);
    text = fmt::format(R"(
ruleset:
  stats: {{health: whole, power: whole}}
  rules: {{SIDE_habit: {{type: whole, default: 2}}}}
  status: {{guarded: false}}
  hit: if target.guarded then 40% else 70%
  damage: self.power
  schedule: {}
  actions: {{move: {{optional: true, prefer: self.health <= side.habit, {}}}}}
  triggers: {{reply: {{optional: true, prefer: self.health <= side.habit, {}}}}}
attacker: [{}]
defender: [{}]
)",
                       schedule, action, trigger, sides.attacker, sides.defender);
  }

  /// A few ways in which a side could play with no search.
  std::vector<std::vector<std::string>> fixed_tactics(Side side) const {
    std::vector<std::vector<std::string>> all;
    for (const int habit : {0, 2, 9}) all.push_back({fmt::format("rules.{}_habit={}", name_of(side), habit)});
    // Where targets are chosen at once, a pick sees the side's earlier blows and a choice does not.
    for (const char* pick : {"last", "weakest", "random"}) {
      if (!is_at_once) all.push_back({fmt::format("tactics.{}={}", name_of(side), pick)});
    }
    return all;
  }

  bool is_at_once;
  std::string text;
};

constexpr unsigned generated_games = 30;

std::string best_for(Side side) { return fmt::format("tactics.{}=best", name_of(side)); }

TEST(GeneratedGames, BestPlayIsNoWorseThanAnyFixedTactic) {
  for (unsigned seed = 0; seed < generated_games; ++seed) {
    const GeneratedGame game{seed};
    SCOPED_TRACE(game.text);
    const Side side = seed % 5 < 3 ? Side::attacker : Side::defender;
    const double sign = side == Side::attacker ? 1 : -1;
    const double best = score_in(game.text, {best_for(side)});
    for (const std::vector<std::string>& tactic : game.fixed_tactics(side))
      EXPECT_GE(sign * best, sign * score_in(game.text, tactic) - 1e-9) << tactic.front();
  }
}

TEST(GeneratedGames, NeitherSideGainsByLeavingBestPlay) {
  for (unsigned seed = 100; seed < 100 + generated_games / 3; ++seed) {
    const GeneratedGame game{seed};
    SCOPED_TRACE(game.text);
    const Fight fight = fight_in(game.text, {"tactics=best"});
    const BestPlay played{*fight.ruleset, fight.scenario, {.method = Method::exact}};
    const auto [low, high] = played.game->bounds(0);
    EXPECT_NEAR(low, high, 1e-9);
    const double value = score_in(game.text, {"tactics=best"});
    EXPECT_NEAR(value, low, 1e-9);
    for (const Side side : both_sides) {
      const double sign = side == Side::attacker ? 1 : -1;
      for (std::vector<std::string> tactic : game.fixed_tactics(side)) {
        tactic.push_back(best_for(opponent(side)));
        EXPECT_LE(sign * score_in(game.text, tactic), sign * value + 1e-9) << tactic.front();
      }
    }
  }
}

TEST(GeneratedGames, SamplingTheFrozenChoicesGivesTheSolvedValue) {
  constexpr int told_fights = 200;
  for (unsigned seed = 200; seed < 200 + generated_games / 3; ++seed) {
    const GeneratedGame game{seed};
    SCOPED_TRACE(game.text);
    const Fight fight = fight_in(game.text, {"tactics=best"});
    const Result exact = solved(game.text, {"tactics=best"});
    EXPECT_TRUE(
        agrees(run(*fight.ruleset, fight.scenario, {.method = Method::simulate, .trials = 2000}), exact));
    if (!exact.metrics["duration"]) continue;

    // These go through the rules again, and look each choice up.
    Walkthrough walkthrough{*fight.ruleset, fight.scenario, {}};
    EXPECT_NEAR(walkthrough.value_at(walkthrough.start()).value(), *exact.metrics["attacker_score"], 1e-9);
    double wins = 0;
    for (unsigned number = 0; number < told_fights; ++number)
      wins += walkthrough.log({seed, number}, 1000).outcome == Outcome::attacker_win ? 1 : 0;
    EXPECT_NEAR(wins / told_fights, *exact.metrics["attacker_win"], 4 * 0.5 / std::sqrt(told_fights));
  }
}

}  // namespace
}  // namespace battlecalc::play
