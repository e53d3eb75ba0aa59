#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "framework/model/chain.hpp"
#include "framework/model/schedule.hpp"
#include "framework/model/strike.hpp"

namespace battlecalc {

/// A duel whose two strikes never change, and only deal damage.
struct Race {
  PerSide<Strike> strikes;
  PerSide<double> health;
  Schedule schedule;
  bool health_counts_units = false;  ///< Each point of health lost is a loss.
  /// Not public: metrics that follow from who stands at the end, and their values.
  std::vector<std::string> measures{};
  PerOutcome<std::vector<double>> measured{};
  PerOutcome<PerSide<std::vector<std::pair<std::string, double>>>> measured_of_units{};
};

/// All that an engine knows of a fight.
using Battle = std::variant<Race, Chain>;

}  // namespace battlecalc
