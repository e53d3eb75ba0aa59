#pragma once

#include <string>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/model/table.hpp"

namespace battlecalc {

/// What one more point of each stat is worth, and in a battle one more of each entry's units. The greatest
/// change in the first metric comes first.
/// The columns are `stat`, `from`, `to`, a `METRIC_change` for each metric, then their `figure_columns`.
/// With no `metric_names`, it is the ruleset's headline.
Table stat_weights(const Fight& fight, const std::vector<std::string>& metric_names = {});

}  // namespace battlecalc
