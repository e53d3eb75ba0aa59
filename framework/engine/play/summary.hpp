#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "framework/engine/play/best_play.hpp"
#include "framework/engine/play/lessons.hpp"

namespace battlecalc::play {

/// Sums up one side's play in a solved fight. Each worth is the side's own, and takes solving the fight
/// again, in which the other side answers as well as it can if it plays its best. So a large fight gets few
/// of them.
class Summary {
 public:
  struct Booked {
    Playbook playbook;
    std::optional<double> worth;
  };

  /// Both must outlive it.
  Summary(const BestPlay& played, Side side, const Settings& settings);

  double best() const;
  std::span<const Lesson> lessons() const { return lessons_; }
  /// A few changes to the habit that come close to best play. They are never worse than the habit.
  Booked as_a_playbook();
  std::optional<double> loss_without(const battle::Ban& ban);

 private:
  double own_worth(const SolvedGame& game) const;
  std::optional<double> worth_if(const std::function<void(battle::Machine&)>& change) const;
  std::optional<double> worth_by(const Playbook& playbook) const;
  /// What the lessons say that it loses to best play.
  double regret_of(const Playbook& playbook) const;
  /// Those with one more change that the lessons speak for, the best first.
  std::vector<Playbook> improvements(const Playbook& playbook) const;

  const BestPlay& played_;
  Side side_;
  const Settings& settings_;
  std::vector<Fact> facts_;
  std::vector<Lesson> lessons_;
  double affordable_;  ///< How many more times the fight may be solved.
};

}  // namespace battlecalc::play
