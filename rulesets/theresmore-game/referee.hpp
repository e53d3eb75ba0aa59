#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "framework/model/settings.hpp"
#include "rulesets/theresmore-game/round.hpp"

namespace battlecalc::theresmore_game {

/// The work that one search may do, times `Settings::effort`. It is counted and not timed, so that a plan
/// is the same on any machine.
inline constexpr double max_planning_work = 150e6;

/// Some soldiers of one of the player's stacks.
struct Squad {
  std::size_t stack;
  std::int64_t count;

  auto operator<=>(const Squad&) const = default;
};

/// The player's side, front first.
using Lineup = std::vector<Squad>;

std::int64_t soldiers_in(const Lineup& lineup);

/// Means over the enemy's sizes, most important first.
struct Score {
  double win = 0;
  double losses = 0;
  double kills = 0;

  /// By more than rounding error.
  bool beats(const Score& other) const;
};

struct Scored {
  Lineup lineup;
  Score score;
};

/// Scores lineups against one enemy, by the rounds that the chain fights, within a budget of work.
class Referee {
 public:
  /// It meets every army that the enemy may field if it can afford to `lineups` times, and otherwise an
  /// even spread of them that includes the largest.
  Referee(const Scenario& scenario, const Settings& settings, double lineups);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  const std::vector<Stack>& stacks() const { return armies_.attacker.line; }
  /// The whole army as it was listed.
  const Scored& given() const { return given_; }
  std::size_t enemies_met() const { return enemies_.size(); }
  bool meets_every_enemy() const { return meets_every_enemy_; }

  /// Empty as soon as the win chance is sure to be under `least_win`, or once the budget is spent.
  std::optional<Score> score(const Lineup& lineup, double least_win = 0);

  /// For a second search, which the first must not starve.
  void renew_budget() { budget_ = work_ + max_planning_work * settings_.effort; }
  bool is_spent() const { return work_ > budget_; }
  /// About how many more fights the budget allows.
  double fights_left() const { return (budget_ - work_) * fights_ / work_; }

 private:
  struct Enemy {
    double chance;
    std::vector<std::int64_t> counts;
  };

  static std::vector<Enemy> every_enemy(const std::vector<Sizes>& sizes);
  static std::vector<Enemy> spread_of_enemies(const std::vector<Sizes>& sizes, std::size_t count);
  Score score_or_refuse(const Lineup& lineup);
  Outcome fight(const Lineup& lineup, const Enemy& enemy);

  const Settings& settings_;
  PerSide<Army> armies_;
  Battlefield field_;
  std::vector<Enemy> enemies_;
  bool meets_every_enemy_ = true;
  Scored given_;
  double budget_;
  double work_ = 0;
  double next_stop_check_ = 0;
  double fights_ = 0;
};

}  // namespace battlecalc::theresmore_game
