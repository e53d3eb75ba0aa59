#pragma once

#include <vector>

#include "framework/engine/race/timeline.hpp"
#include "framework/engine/results/bins.hpp"
#include "framework/engine/results/sums.hpp"
#include "framework/model/battle.hpp"

namespace battlecalc {

/// One side's attacks on the other.
struct Offence {
  Distribution damage;  ///< Of one attack, misses included.
  double health;        ///< The target's.
  double lethal;        ///< The total that fells the target.
  bool target_falls;
  WoundBins wounds;

  bool hurts() const { return damage.max() > 0; }
};

/// A race in the form that both engines work on.
struct PreparedRace {
  explicit PreparedRace(const Race& race, bool has_fine_bins = false);

  bool can_kill(Side side, const Timeline& timeline) const;
  bool is_endless(const Timeline& timeline) const;
  /// Counts the fights on an endless timeline, in which no health changes.
  void add_endless(const Timeline& timeline, double weight, Sums& sums) const;
  /// Fills in what follows from the outcomes and the health left: losses, and the health of the fallen and
  /// the immortal.
  void complete(Sums& sums) const;
  void complete(const Sums& sums, Binned& binned) const;

  PerSide<Offence> offences;  ///< By the side that makes them.
  std::vector<Weighted<Timeline>> timelines;
  bool health_counts_units;
};

constexpr bool stands_after(Outcome outcome, Side side) {
  return outcome == win_of(side) || outcome == Outcome::unfinished;
}

}  // namespace battlecalc
