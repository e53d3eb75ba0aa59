#include "framework/document/formats/sheet_layout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// Two rows that may be one header.
class HeaderRows {
 public:
  HeaderRows(const Sheet::Row& upper, const Sheet::Row& lower, const IsKnownName& is_known)
      : is_known_(is_known), width_(std::max(upper.width, lower.width)), has_groups_(upper.cells.size() > 1) {
    for (const Sheet::Cell& cell : upper.cells) columns_[cell.index].upper = cell.text;
    for (const Sheet::Cell& cell : lower.cells) {
      columns_[cell.index].lower = cell.text;
      ++uses_below_[fold_name(cell.text)];
    }
    // A CSV file keeps a merged heading only in its first column.
    Column* left = nullptr;
    for (auto& [index, column] : columns_) {
      const bool goes_on =
          left && !left->lower.empty() && (column.upper.empty() || column.upper == left->upper);
      if (goes_on && (is_repeated(column) || !is_known(column.lower))) column.upper = left->upper;
      if (goes_on && !column.lower.empty()) left->shares_upper = column.shares_upper = true;
      left = &column;
    }
  }

  /// Whether the lower row adds a name to the upper, and is no row of data.
  bool lower_adds() const {
    const Column& first = columns_.begin()->second;
    if (known(first.upper) && !first.lower.empty() && !known(first.lower)) return false;
    return !any([](const Column& each) {
      return std::ranges::any_of(each.lower.substr(0, 2), is_digit);
    }) && any([&](const Column& each) {
      return known(joined(each)) || (known(each.lower) && (!known(each.upper) || each.upper == each.lower));
    });
  }

  /// Whether the upper row adds a name to the lower, or tells two of its names apart.
  bool upper_adds() const {
    return any([&](const Column& each) {
      return known(joined(each)) || (known(each.upper) && !known(each.lower)) ||
             (has_groups_ && !each.upper.empty() && known(each.lower) && is_repeated(each));
    });
  }

  Sheet::Row as_one() const {
    Sheet::Row row{.width = width_};
    for (const auto& [index, column] : columns_)
      row.cells.push_back({.text = heading(column), .index = index});
    return row;
  }

 private:
  struct Column {
    std::string upper;
    std::string lower;
    bool shares_upper = false;
  };

  template <std::predicate<const Column&> Test>
  bool any(const Test& test) const {
    return std::ranges::any_of(columns_, [&](const auto& entry) { return test(entry.second); });
  }

  bool known(const std::string& name) const { return !name.empty() && is_known_(name); }

  bool is_repeated(const Column& column) const {
    return !column.lower.empty() && uses_below_.at(fold_name(column.lower)) > 1;
  }

  static std::string joined(const Column& column) {
    return column.upper.empty() || column.lower.empty() ? "" : column.upper + " " + column.lower;
  }

  std::string heading(const Column& column) const {
    const auto& [upper, lower, shares_upper] = column;
    if (upper.empty() || upper == lower) return lower;
    if (lower.empty()) return upper;
    if (known(joined(column))) return joined(column);
    const bool upper_names_it = known(upper) && !known(lower);
    if (upper_names_it && !shares_upper) return upper;
    return upper_names_it || is_repeated(column) ? upper + "." + lower : lower;
  }

  const IsKnownName& is_known_;
  std::size_t width_;
  bool has_groups_;
  std::map<std::size_t, Column> columns_;
  std::map<std::string, int> uses_below_;
};

}  // namespace

Headings find_headings(const Sheet& sheet, const IsKnownName& is_known) {
  if (sheet.rows.empty()) return {};
  const std::size_t best = find_header(sheet, is_known).row;
  if (best + 1 < sheet.rows.size()) {
    const HeaderRows rows(sheet.rows[best], sheet.rows[best + 1], is_known);
    if (rows.lower_adds()) return {rows.as_one(), best + 2};
  }
  if (best > 0) {
    const HeaderRows rows(sheet.rows[best - 1], sheet.rows[best], is_known);
    if (rows.upper_adds()) return {rows.as_one(), best + 1};
  }
  return {sheet.rows[best], best + 1};
}

std::optional<std::size_t> column_of_headings(const Sheet& sheet, const IsKnownName& is_known) {
  std::map<std::size_t, std::vector<std::string>> names;
  for (std::size_t row = 0; row < std::min(sheet.rows.size(), rows_searched_for_header); ++row) {
    const std::vector<Sheet::Cell>& cells = sheet.rows[row].cells;
    for (std::size_t place = 0; place < 2 && place + 1 < cells.size(); ++place) {
      if (is_known(cells[place].text)) names[cells[place].index].push_back(fold_name(cells[place].text));
    }
  }
  std::optional<std::size_t> best;
  auto most = static_cast<std::size_t>(find_header(sheet, is_known).known_and_filled.first);
  for (const auto& [index, known] : names) {
    if (known.size() <= most || std::set(known.begin(), known.end()).size() < known.size()) continue;
    best = index;
    most = known.size();
  }
  return best;
}

Sheet transposed(Sheet sheet, std::size_t first_column) {
  std::map<std::size_t, Sheet::Row> columns;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    for (Sheet::Cell& cell : sheet.rows[row].cells) {
      if (cell.index < first_column) continue;
      Sheet::Row& column = columns[std::exchange(cell.index, row)];
      column.width = sheet.rows.size();
      column.cells.push_back(std::move(cell));
    }
  }
  sheet.rows.clear();
  sheet.is_transposed = true;
  for (auto& [index, column] : columns) sheet.rows.push_back(std::move(column));
  return sheet;
}

}  // namespace battlecalc
