#pragma once

#include <compare>
#include <vector>

#include "framework/chance/distribution.hpp"

namespace battlecalc {

/// How one attack turned out.
struct Blow {
  bool landed;
  bool critical;
  double damage;
};

/// What a strike changes besides the damage that it deals.
struct Aftermath {
  struct Status {
    bool of_target;
    int index;  ///< Into the duel's statuses.
    double value;
    auto operator<=>(const Status&) const = default;
  };

  double self_health = 0;  ///< Added to the striker's health: healing above 0, harm below.
  double target_health = 0;
  std::vector<Status> statuses{};

  auto operator<=>(const Aftermath&) const = default;
};

/// Everything that one attack may do, as one joint distribution.
struct Strike {
  struct Branch {
    double chance;
    bool landed;
    bool critical;
    Distribution damage;
    Aftermath aftermath{};
  };

  std::vector<Branch> branches;

  double hit_chance() const;
  double crit_chance() const;
  /// The damage of one attack, misses included.
  Distribution damage() const;
  double mean_damage() const;
};

}  // namespace battlecalc
