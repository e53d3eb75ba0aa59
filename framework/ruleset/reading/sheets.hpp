#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/nested_values.hpp"

namespace battlecalc::reading {

/// The rows of a two-way look-up table, as a ruleset would write them in place. Throws BadInput.
std::vector<Node> read_look_up_sheet(std::string_view text, const std::string& file);

/// One record of a kind's table.
struct TableRow {
  Value record;
  std::string title;
  Location where;
};

/// The sound records of a CSV table. Each column is `id`, `name` or a field; `doubts` names any others.
std::vector<TableRow> read_record_sheet(const RecordKind& kind, std::string_view text,
                                        const std::string& file, Problems& problems,
                                        std::vector<std::string>& doubts);

}  // namespace battlecalc::reading
