#pragma once

#include <functional>
#include <string>
#include <vector>

#include "framework/config/roster/columns.hpp"
#include "framework/config/roster/source.hpp"

namespace battlecalc {

/// One unit or group of a roster, as a row of named cells whatever the file's format.
struct RosterEntry {
  struct Cell {
    std::string column;
    const Node* value;
  };

  Location where;
  std::vector<Cell> cells{};
  std::string label{};  ///< The key or file that holds it alone, for an entry with no id of its own.
  bool is_row = false;
};

/// Visits a sheet's rows, and a document's units, which are found by its shape or by the source's `element`.
void for_each_entry(const RosterSource& source, const RosterColumns& columns, Problems& problems,
                    const std::function<void(const RosterEntry&)>& visit);

}  // namespace battlecalc
