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
inline constexpr std::string_view fair_cost = "fair_cost";

struct MatrixRequest {
  /// A ranking holds one number for each matchup.
  static constexpr std::int64_t max_ranked = 25'000'000;

  PerSide<std::vector<Entrant>> entrants{};
  std::vector<std::string> metrics{};  ///< Names, or `all`. The ruleset's usual few when empty.
  std::string rank{};        ///< The metric to rank by, which then comes first; or one of those above.
  bool reverse = false;      ///< Rank the worst for the attacker first.
  bool both_orders = false;  ///< Average each matchup with the one in which the sides change places.
  std::optional<double> budget{};  ///< Each of a roster's units comes in as many as this buys.
  Shard shard{};
  std::int64_t max_rows = max_grid_rows;
};

/// Plays each attacker against each defender, under the fight's rules and settings.
/// A row for each matchup: `attacker`, `defender`, then the `figure_columns` of the metrics.
void matrix(const Fight& fight, const MatrixRequest& request, RowSink& matchups);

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
