#pragma once

#include <functional>
#include <string>
#include <vector>

#include "apps/cli/invocation.hpp"
#include "framework/analysis/common/row_sink.hpp"
#include "framework/analysis/common/shard.hpp"

namespace battlecalc::cli {

// What compare, sweep, solve and matrix have in common.

Option metrics_option();
Option shard_option();
Option list_option();

Shard shard_of(const Arguments& arguments);

/// Throws BadInput if any of `others` was given with `option`.
void refuse_with(const Arguments& arguments, const std::string& option,
                 const std::vector<std::string>& others);

/// CSV has no place for notes, so they go to standard error.
void tell_notes(Invocation& call, const std::vector<std::string>& notes);

/// Writes the table that `produce` makes, row by row.
void stream_figures(Invocation& call, const std::function<void(RowSink&)>& produce);

/// Draws a table of two keys as a grid for each metric that was asked for, or else for the first.
void draw_grids(Invocation& call, const Table& table, std::int64_t width);

}  // namespace battlecalc::cli
