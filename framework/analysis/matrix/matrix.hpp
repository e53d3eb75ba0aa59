#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "framework/analysis/common/row_sink.hpp"
#include "framework/analysis/common/shard.hpp"
#include "framework/analysis/matrix/entrants.hpp"
#include "framework/config/load.hpp"

namespace battlecalc {

inline constexpr std::string_view worth_for_cost = "worth_for_cost";
inline constexpr std::string_view dominated_by = "dominated_by";

struct MatrixRequest {
  /// A ranking holds one number for each matchup.
  static constexpr std::int64_t max_ranked = 25'000'000;

  PerSide<std::vector<Entrant>> entrants{};
  std::vector<std::string> metrics{};  ///< Names, or `all`. The ruleset's usual few when empty.
  std::string rank{};        ///< The metric to rank by, which then comes first; or `worth_for_cost`.
  bool reverse = false;      ///< Rank the worst for the attacker first.
  bool both_orders = false;  ///< Average each matchup with the one in which the sides change places.
  Shard shard{};
  std::int64_t max_rows = max_grid_rows;
};

/// Plays each attacker against each defender, under the fight's rules and settings.
/// A row for each matchup: `attacker`, `defender`, then the `figure_columns` of the metrics.
void matrix(const Fight& fight, const MatrixRequest& request, RowSink& matchups);

/// Ranks the attackers by their means over the defenders or, if there is one attacker, its opponents.
/// The columns are `rank`, `unit`, `cost` and `worth_for_cost` where units have a cost, `dominated_by`
/// where both sides are many, then the `figure_columns`. `matchups`, if given, gets the rows of `matrix`.
Table rank_matrix(const Fight& fight, const MatrixRequest& request, RowSink* matchups = nullptr);

}  // namespace battlecalc
