#pragma once

#include <vector>

#include "framework/engine/binning.hpp"
#include "framework/engine/tally.hpp"
#include "framework/engine/timeline.hpp"
#include "framework/model/battle.hpp"

namespace battlecalc {

/// One side's attacks on the other.
struct Assault {
  Distribution damage;  ///< Of one attack, misses included.
  double health;        ///< The target's.
  double lethal;        ///< The total that fells the target.
  bool target_falls;
  WoundBins wounds;

  bool hurts() const { return damage.max() > 0; }
};

/// A race in the form that both engines work on.
struct Course {
  explicit Course(const Race& race);

  bool can_kill(Side side, const Timeline& timeline) const;
  bool is_endless(const Timeline& timeline) const;
  /// Counts the fights on an endless timeline, in which no health changes.
  void add_endless(const Timeline& timeline, double weight, Tally& tally) const;
  /// Fills in what follows from the outcomes and the health left: losses, and the health of the fallen and
  /// the immortal.
  void complete(Tally& tally) const;
  void complete(const Tally& tally, Spreads& spreads) const;

  PerSide<Assault> assaults;  ///< By the side that makes them.
  std::vector<Weighted<Timeline>> timelines;
  bool health_counts_units;
};

constexpr bool stands_after(Outcome outcome, Side side) {
  return outcome == win_of(side) || outcome == Outcome::unfinished;
}

}  // namespace battlecalc
