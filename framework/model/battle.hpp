#pragma once

#include <variant>

#include "battlecalc/model/chain.hpp"
#include "battlecalc/model/schedule.hpp"
#include "battlecalc/model/strike.hpp"

namespace battlecalc {

/// A duel whose two strikes never change, and only deal damage.
struct Race {
  PerSide<Strike> strikes;
  PerSide<double> health;
  Schedule schedule;
  bool health_counts_units = false;  ///< Each point of health lost is a loss.
};

/// All that an engine knows of a fight.
using Battle = std::variant<Race, Chain>;

/// The share of its health within which fixed real-valued damage still fells a unit.
inline constexpr double rounding_slack = 1e-9;

/// The total of `damage` that fells a unit. It is a hair under `health` for fixed real-valued damage,
/// so that three hits of 1/3 kill 1 health.
double lethal_damage(double health, const Distribution& damage);

}  // namespace battlecalc
