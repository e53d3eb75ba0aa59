#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "framework/document/node.hpp"

namespace battlecalc {

struct CsvTable {
  Node rows;  ///< A list of maps, keyed by the header. Empty rows and empty cells are left out.
  char delimiter = ',';
};

/// Reads a table whose cells are parted by commas, semicolons or tabs. The header is the early row, under
/// any of those, with the most names that `is_known`; a title above it is passed over.
CsvTable parse_csv(std::string_view text, const std::string& file,
                   const std::function<bool(std::string_view)>& is_known = {});

}  // namespace battlecalc
