#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/model/table.hpp"

namespace battlecalc {

struct MechanicsRequest {
  static constexpr double max_length = 100;

  std::vector<std::shared_ptr<const Ruleset>> rulesets{};
  /// Its attacker and rules stand in for its own game's example. That game is added if it is not listed.
  std::optional<Fight> scenario{};
  double length = 5;  ///< The mean attacks to kill that each mirror match is scaled to.
  Settings settings{};
};

/// Measures that have no scale. One that means nothing for a game is undefined, and a note says why.
struct Mechanics {
  Table policies;  ///< A row for each rule of each game: `ruleset`, `policy`, `words`.
  Table measures;  ///< A row for each game: `ruleset`, then a labelled column for each measure.
  /// A row for each point of each game: `ruleset`, `defence` as a multiple of the mirror unit's,
  /// and `damage` as a share of that against no defence.
  Table curves;
  std::vector<Schema> games{};
};

Mechanics compare_mechanics(const MechanicsRequest& request);

}  // namespace battlecalc
