#pragma once

#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "framework/document/formats/sheet.hpp"
#include "framework/document/formats/xml.hpp"
#include "framework/document/limits.hpp"

namespace battlecalc {

/// A reference such as `C4`. Both count from 1, and a part that is absent is 0.
struct CellReference {
  explicit CellReference(std::string_view text);

  int column = 0;
  int line = 0;
};

/// What a worksheet says of its cells apart from their values: which are merged, and which are hidden.
class WorkbookGrid {
 public:
  /// For each of the worksheet's tags. `line` is that of the last row to open.
  void meet(const XmlTag& tag, int line);

  /// Gives each merged cell's value to all that it covers, and marks the hidden cells.
  void apply(Sheet& sheet, DocumentSize& size) const;

 private:
  struct Merge {
    CellReference first;
    CellReference last;
  };

  void spread_merged_cells(Sheet& sheet, DocumentSize& size) const;

  std::vector<Merge> merges_;
  std::set<int> hidden_lines_;
  std::vector<bool> hidden_columns_ = std::vector<bool>(max_sheet_columns);
};

}  // namespace battlecalc
