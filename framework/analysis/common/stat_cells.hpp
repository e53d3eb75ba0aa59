#pragma once

#include <vector>

#include "framework/config/scenario/stat_path.hpp"
#include "framework/model/table.hpp"

namespace battlecalc {

/// A column for the values of a stat or rule, named by its path.
Column stat_column(const StatPath& path);

/// A number, or the text of a value that has one. Undefined for null.
Cell stat_cell(const Field& field, const Value* value);

/// Every stat of each unit of the scenario, and then every rule.
std::vector<StatPath> all_paths(const Schema& schema, const Scenario& scenario);

/// "Knight v Orc".
std::string fight_title(const Schema& schema, const Scenario& scenario);

}  // namespace battlecalc
