#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "framework/analysis/matrix/entrants.hpp"

namespace battlecalc {

struct FairCosts {
  std::vector<std::optional<double>> prices;
  /// The first of each pair beats the second only because more of the budget can be spent on it.
  std::vector<std::pair<std::size_t, std::size_t>> decided_by_rounding{};
};

/// The price at which each unit would break even against the others, scaled so that the prices add up as the
/// costs do. Each of `units` is one unit, of which `budget` buys at least one.
///
/// For a pair, one side spends the budget, and the number of the other's units that wins as often as it
/// loses, over both seats, gives the ratio of their prices. The prices are the least-squares fit to the
/// logarithms of those ratios. A unit that breaks even with no other has none.
FairCosts fair_costs(const Fight& fight, const std::vector<Entrant>& units, double budget);

}  // namespace battlecalc
