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

}  // namespace battlecalc
