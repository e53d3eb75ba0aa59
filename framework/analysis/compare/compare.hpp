#pragma once

#include <span>
#include <string>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/model/table.hpp"

namespace battlecalc {

struct NamedFight {
  std::string name;  ///< A repeated one is numbered.
  Fight fight;
};

/// A row for each fight, which runs with its own settings. The columns are `scenario`, `ruleset`,
/// `duration_unit`, each PATH on which fights of one ruleset differ, a `METRIC_change` from the first
/// fight for each metric, then their `figure_columns`. Lengths in different units have no change.
Table compare(std::span<const NamedFight> fights, const std::vector<std::string>& metric_names = {});

}  // namespace battlecalc
