#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/analysis/matrix/matrix.hpp"

namespace battlecalc {

struct Ranking {
  /// `rank`, `unit`, then where they apply `cost`, `fair_cost`, `count`, `score` or `duration_per_win`,
  /// `worth_for_cost` and `dominated_by`, then the figure columns.
  Table table;
  /// Each unit beats the next, and the last the first. Looked for where a roster plays itself.
  std::optional<std::vector<std::vector<std::string>>> cycles{};
};

/// Ranks the attackers by their means over the defenders or, if there is one attacker, its opponents.
/// `matchups`, if given, gets the rows of `matrix`.
Ranking rank_matrix(const Fight& fight, const MatrixRequest& request, RowSink* matchups = nullptr);

}  // namespace battlecalc
