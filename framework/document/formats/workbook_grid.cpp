#include "framework/document/formats/workbook_grid.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <utility>

namespace battlecalc {

CellReference::CellReference(std::string_view text) {
  constexpr int most_letters = 3;
  for (int letters = 0; letters < most_letters && !text.empty() && text[0] >= 'A' && text[0] <= 'Z';
       ++letters) {
    column = 26 * column + (text[0] - 'A' + 1);
    text.remove_prefix(1);
  }
  std::from_chars(text.data(), text.data() + text.size(), line);
}

void WorkbookGrid::meet(const XmlTag& tag, int line) {
  if (tag.name == "mergeCell") {
    const std::string_view range = tag.attribute("ref");
    merges_.push_back({CellReference(range), CellReference(range.substr(range.find(':') + 1))});
  }
  if (tag.name != "row" && tag.name != "col") return;
  if (const std::string_view hidden = tag.attribute("hidden"); hidden != "1" && hidden != "true") return;
  if (tag.name == "row") {
    hidden_lines_.insert(line);
    return;
  }
  const auto bound = [&](std::string_view key) {
    return std::clamp(CellReference(tag.attribute(key)).line, 1, static_cast<int>(max_sheet_columns));
  };
  if (bound("min") <= bound("max"))
    std::fill(hidden_columns_.begin() + bound("min") - 1, hidden_columns_.begin() + bound("max"), true);
}

void WorkbookGrid::spread_merged_cells(Sheet& sheet, DocumentSize& size) const {
  struct Filled {
    Sheet::Row* row;
    std::vector<Sheet::Cell> copies{};
  };
  // A row with no cell of its own stays empty: it only makes the one above it taller.
  std::map<int, Filled> rows;
  for (Sheet::Row& row : sheet.rows) rows.emplace(row.cells.front().line, Filled{&row});
  for (const auto& [first, last] : merges_) {
    const auto top = rows.find(first.line);
    if (top == rows.end()) continue;
    const std::vector<Sheet::Cell>& cells = top->second.row->cells;
    const auto origin = std::ranges::lower_bound(cells, first.column, {}, &Sheet::Cell::column);
    if (origin == cells.end() || origin->column != first.column) continue;
    // One that is alone in its row is a title, which is no value of the columns that it runs across.
    const int end =
        std::clamp(cells.size() == 1 ? 0 : last.column, first.column, static_cast<int>(max_sheet_columns));
    for (auto row = top; row != rows.end() && row->first <= last.line; ++row) {
      for (int column = first.column; column <= end; ++column) {
        size.add({.values = 1, .bytes = origin->text.size()}, {sheet.file});
        row->second.copies.push_back(
            {origin->text, static_cast<std::size_t>(column - 1), row->first, column, origin->kind});
      }
    }
  }
  for (auto& [line, filled] : rows) {
    if (filled.copies.empty()) continue;
    // The copies come first, so that they win over any value that a merge has covered up.
    std::vector<Sheet::Cell>& cells = filled.copies;
    std::ranges::move(filled.row->cells, std::back_inserter(cells));
    std::ranges::stable_sort(cells, {}, &Sheet::Cell::index);
    cells.erase(std::ranges::unique(cells, {}, &Sheet::Cell::index).begin(), cells.end());
    filled.row->width = cells.back().index + 1;
    filled.row->cells = std::move(cells);
  }
}

void WorkbookGrid::apply(Sheet& sheet, DocumentSize& size) const {
  if (!merges_.empty()) spread_merged_cells(sheet, size);
  for (Sheet::Row& row : sheet.rows) {
    for (Sheet::Cell& cell : row.cells)
      cell.hidden = hidden_columns_[cell.index] || hidden_lines_.contains(cell.line);
  }
}

}  // namespace battlecalc
