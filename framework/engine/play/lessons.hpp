#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "framework/engine/play/playbook.hpp"

namespace battlecalc::play {

/// A decision that came up, and what is known of its options.
struct Lesson {
  Lesson(const battle::Machine& machine, const battle::Decision& decision, std::span<const Fact> known);

  /// The option that the playbook takes.
  std::size_t taken_by(const Playbook& playbook, std::span<const Fact> known) const;

  Situation situation;
  std::vector<double> facts;
  std::vector<double> worths;  ///< Of each option, to the side that chooses.
  std::vector<double> shares;  ///< How often each was taken.
  double weight = 1;           ///< How often it comes up.
};

/// The playbook with one more rule, in each of the few ways that the lessons say would gain most, the best
/// first. A gain counts only as far as it passes `caution` times its own standard error.
std::vector<Playbook> with_another_rule(const Playbook& playbook, std::span<const Lesson> lessons,
                                        std::span<const Fact> known, double caution);

/// The playbook with a rule to do a deed whenever it can, for each that was passed over in the lessons. Those
/// that were most often come first.
std::vector<Playbook> with_a_deed_always(const Playbook& playbook, std::span<const Lesson> lessons,
                                         std::span<const Fact> known);

/// The playbook with one change to its targets, in each way that could matter in the lessons.
std::vector<Playbook> with_other_targets(const Playbook& playbook, std::span<const Lesson> lessons);

}  // namespace battlecalc::play
