#pragma once

#include <cstdint>

#include "framework/engine/exact/kill_curve.hpp"

namespace battlecalc {

/// Follows a kill curve attack by attack, holding the chance of each number of hits so far.
class AttackCounter {
 public:
  /// With no curve, the attacks never hurt.
  AttackCounter(KillCurve* curve, double health, Budget& budget)
      : curve_(curve), budget_(budget), state_{1, 0, health} {}

  std::int64_t attacks() const { return attacks_; }
  /// The target after these attacks. `killed_here` holds only after `attack()`.
  const KillCurve::Point& target() const { return state_; }

  void attack();
  void skip_to(std::int64_t attacks);

  /// Adds `weight` times the chance of each number of hits.
  void add_hits_to(Window& weights, double weight) const;

 private:
  void count_one_more();
  void look_at_target();

  KillCurve* curve_;
  Budget& budget_;
  KillCurve::Point state_;
  std::int64_t attacks_ = 0;
  Window hits_;
};

/// Attacks that hold this many hits: the fewest that may, and enough that surely do.
Interval attacks_for_hits(const Hits& hits, std::int64_t count);

}  // namespace battlecalc
