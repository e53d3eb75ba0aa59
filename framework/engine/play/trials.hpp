#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "framework/battle/walk/battle_walker.hpp"
#include "framework/engine/play/goal.hpp"
#include "framework/engine/play/lessons.hpp"
#include "framework/engine/threads.hpp"

namespace battlecalc::play {

/// A mean, and its standard error.
struct Estimate {
  double mean = 0;
  double error = 0;

  static Estimate of(std::span<const double> values);
  /// Of the first less the second, pair by pair.
  static Estimate of_difference(std::span<const double> first, std::span<const double> second);
};

/// Rolls fights in which the sides follow playbooks. A fight's rolls follow from its number alone, so that
/// playbooks can be compared on the same dice, and on any number of threads.
class Trials {
 public:
  /// Its fights are none of those that a run with these settings samples.
  Trials(std::shared_ptr<const battle::Program> program, const Goal& goal, const Settings& settings);

  /// So many of the settings' trials, or fewer where fights are long.
  std::size_t affordable(double times_the_trials) const;
  /// The first of `count` numbers that no fight has had.
  std::uint64_t fresh(std::size_t count) { return (used_ += count) - count; }

  /// What each fight is worth to the side.
  std::vector<double> play(const PerSide<Playbook>& playbooks, Side side, std::uint64_t first,
                           std::size_t count, const std::optional<battle::Ban>& ban = {});
  /// Every decision of the side in a few fights, with what it took.
  std::vector<Lesson> watch(const PerSide<Playbook>& playbooks, Side side);
  /// One decision between deeds from each of some fights, which is played again for each deed.
  std::vector<Lesson> experiment(const PerSide<Playbook>& playbooks, Side side, std::size_t count);

  const std::vector<Fact> facts;

 private:
  using Body = std::function<void(battle::BattleWalker&, std::size_t)>;

  void for_each(const PerSide<Playbook>& playbooks, std::size_t count, const Body& body);
  double play_one(battle::BattleWalker& walker, Side side, std::uint64_t fight) const;
  std::optional<Lesson> experiment_on(battle::BattleWalker& walker, const Playbook& playbook, Side side,
                                      std::uint64_t fight) const;

  const Goal& goal_;
  const Settings& settings_;
  Threads threads_;
  PerThread<std::unique_ptr<battle::BattleWalker>> walkers_;
  std::size_t most_steps_ = 0;  ///< A fight that is still going then is judged as it stands.
  double usual_steps_ = 0;
  std::uint64_t used_ = 0;
};

}  // namespace battlecalc::play
