#pragma once

#include <span>
#include <vector>

#include "framework/analysis/mechanics/strike_measures.hpp"
#include "framework/config/load.hpp"

namespace battlecalc {

/// One unit against itself under fair rules, with its health scaled to a given length of fight.
///
/// Where damage varies little, everything hangs on how the health falls between two whole hits. So there
/// are ten matches, with healths spread evenly over one hit's worth, and each measure pools them.
///
/// Whatever has no meaning for the game throws BadInput with the reason.
class MirrorMatch {
 public:
  /// The unit is the fight's first attacker.
  MirrorMatch(Fight fight, double length);

  /// What an attack does, where that stays the same all through the fight.
  const Strike& steady_strike() const;
  /// The variance is that within a match, not between the ten.
  AttacksToKill attacks_to_kill() const;

  /// The attacker's share of the fights that someone wins.
  double attacker_share();
  /// The same for a unit with `factor` times these stats, over both seats.
  double stronger_share(std::span<const Role> roles, double factor);
  /// The mean damage of a first attack against this multiple of the unit's defence.
  double damage_against(double multiple) const;

  const Field& field(Role role) const;
  bool has(Role role) const;
  bool sampled() const { return sampled_; }

 private:
  PerSide<double> wins(const std::vector<Weighted<Scenario>>& matches);

  Fight fight_;
  Strike strike_;
  std::vector<Weighted<Scenario>> matches_;
  bool sampled_ = false;
};

}  // namespace battlecalc
