#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/row_sink.hpp"
#include "framework/analysis/common/shard.hpp"
#include "framework/config/load.hpp"

namespace battlecalc {

struct SweepRequest {
  /// Each is `PATH=VALUES`, as `attacker.attack=40..80:5` or `rules.terrain=none,city`. The last changes
  /// fastest.
  std::vector<std::string> vary{};
  std::vector<std::string> metrics{};  ///< Names, or `all`. The ruleset's usual few when empty.
  Shard shard{};
  std::int64_t max_rows = max_grid_rows;
  RowRunner run_rows = for_each_row;
};

/// A row for each point of the grid: a column for each PATH, then the `figure_columns` of the metrics.
/// Throws BadInput for a wrong request, and Refusal for too many rows, before it begins.
void sweep(const Fight& fight, const SweepRequest& request, RowSink& sink);

/// How many values each of the request's paths takes.
std::vector<std::int64_t> sweep_shape(const Fight& fight, const SweepRequest& request);

}  // namespace battlecalc
