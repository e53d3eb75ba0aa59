#pragma once

#include <string>
#include <vector>

#include "battlecalc/config/roster_columns.hpp"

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
};

/// The entries of a document, found by its shape or, if it is given, by the `element` that holds each.
/// They point into the document.
std::vector<RosterEntry> find_entries(const Node& document, const RosterColumns& columns,
                                      const std::string& element);

/// A map as one entry.
RosterEntry entry_of(const Node& map, const RosterColumns& columns);

}  // namespace battlecalc
