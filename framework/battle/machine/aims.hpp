#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <vector>

#include "framework/battle/machine/ladder.hpp"
#include "framework/battle/program/program.hpp"

namespace battlecalc::battle {

/// The place of the one that a tactic picks. Of equals, it is the first.
template <class Item, std::invocable<const Item&> Health>
[[gnu::always_inline]] inline std::size_t place_picked(std::span<const Item> items, Pick pick,
                                                       Chooser& chooser, const Health& health) {
  if (pick == Pick::first) return 0;
  if (pick == Pick::last) return items.size() - 1;
  if (pick == Pick::random) return chooser.pick_evenly(items.size());
  const double sign = pick == Pick::weakest ? 1 : -1;
  std::size_t picked = 0;
  double least = HUGE_VAL;
  for (std::size_t place = 0; place < items.size(); ++place) {
    const double each = sign * health(items[place]);
    picked = each < least ? place : picked;
    least = std::min(least, each);
  }
  return picked;
}

/// Finds the targets of a machine's `self`.
class Aims {
 public:
  explicit Aims(Machine& machine);

  /// The one target, or nobody.
  int one(int index);
  /// Pushes a list of as many as its `count`, in the order in which they are struck, unless there are none.
  bool push_several(const Aim& aim);
  /// Whether it has a target for which this holds. That is the one that it would strike first or, where that
  /// is drawn or chosen, any that it might.
  bool has_target(const Aim& aim, const Operand& condition);
  /// The same for the habit, which does not look for a target that would do.
  bool prefers(const Aim& aim, const Operand& condition);
  /// The sum of a term over the units that it would strike by habit, with no roll for which.
  double total(const Aim& aim, const Operand& term);
  /// What its first target may be chosen from, with the habit's first. Good until the next call.
  const std::vector<int>& choices(const Aim& aim);

 private:
  struct Candidate {
    int unit;
    double health;
    double rank;
  };

  /// Visits those that will do, as they come, for as long as `visit` gives true.
  void each_in_line(const Aim& aim, const std::predicate<int> auto& visit);
  int from_ladder(std::size_t index);
  std::span<const int> pool_of(const Aim& aim);
  double health_seen(const Aim& aim, int unit) const;
  void gather(const Aim& aim);
  void keep_best(const Aim& aim, const Operand* condition);
  std::size_t by_habit(const Aim& aim, bool may_roll);
  void list_choices(const Aim& aim);
  int take_next(const Aim& aim, bool is_first);

  Machine& machine_;
  std::vector<std::unique_ptr<Ladder>> ladders_;
  // Scratch, kept so that a step allocates nothing.
  std::vector<int> pool_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> best_;
  std::vector<Candidate> preferred_;
  std::vector<int> picked_;
  std::vector<int> listed_;
  std::vector<Option> options_;
};

}  // namespace battlecalc::battle
