#include "framework/config/roster/summaries.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

bool is_identity_cell(const RosterCell& cell) { return cell.target && cell.target->is_identity(); }

bool is_named_as_summary(const RosterEntry& row) {
  static const std::set<std::string> words{"total",   "totals",   "subtotal", "grand_total", "sum",
                                           "average", "averages", "avg",      "mean",        "median"};
  return std::ranges::any_of(row.cells, [](const RosterCell& cell) {
    return is_identity_cell(cell) &&
           words.contains(fold_name(cell.text.substr(0, cell.text.find_last_not_of(":.") + 1)));
  });
}

std::string_view digits_of(const RosterCell& cell) {
  return std::string_view(cell.text).substr(0, cell.text.find('%'));
}

std::optional<double> figure_in(const RosterCell& cell) {
  return is_identity_cell(cell) ? std::nullopt : parse_number(digits_of(cell));
}

/// The figures of some rows, by column.
class RowFigures {
 public:
  void add(const RosterEntry& row) {
    for (const RosterCell& cell : row.cells) {
      const std::optional<double> figure = figure_in(cell);
      if (!figure) continue;
      Column& column = columns_[{cell.column, cell.path}];
      column.figures.push_back(*figure);
      column.sum += *figure;
    }
  }

  /// A cell with an error, such as a formula that was never worked out, may well be a sum.
  bool are_summed_up_by(const RosterEntry& row) {
    bool any = false;
    for (const RosterCell& cell : row.cells) {
      const std::optional<double> figure = figure_in(cell);
      if (figure && !columns_[{cell.column, cell.path}].has_summary(*figure, rounding_of(cell))) return false;
      any = any || figure || cell.kind == Sheet::Cell::Kind::error;
    }
    return any;
  }

 private:
  struct Column {
    std::vector<double> figures;
    double sum = 0;

    bool has_summary(double figure, double rounding) {
      const auto is_near = [&](double value) {
        return std::abs(value - figure) <= rounding + 1e-9 * std::abs(value);
      };
      if (is_near(sum) || figures.empty()) return is_near(sum);
      if (is_near(sum / static_cast<double>(figures.size()))) return true;
      if (!std::ranges::is_sorted(figures)) std::ranges::sort(figures);
      return is_near((figures[figures.size() / 2] + figures[(figures.size() - 1) / 2]) / 2);
    }
  };

  /// Half of the last digit that it shows.
  static double rounding_of(const RosterCell& cell) {
    const std::string_view digits = digits_of(cell);
    const std::size_t decimals = digits.size() - 1 - std::min(digits.find('.'), digits.size() - 1);
    return 0.5 * std::pow(0.1, static_cast<double>(decimals));
  }

  std::map<std::pair<const FileColumn*, const ColumnPath*>, Column> columns_;
};

}  // namespace

void mark_summaries(std::span<RosterEntry> rows) {
  if (std::ranges::none_of(rows, is_named_as_summary)) return;
  const auto is_plain = [](const RosterEntry& row) { return row.has_stats() && !is_named_as_summary(row); };
  RowFigures whole;
  std::size_t plain_rows = 0;
  for (const RosterEntry& row : rows) {
    if (!is_plain(row)) continue;
    whole.add(row);
    ++plain_rows;
  }
  RowFigures section;
  bool section_ended = false;
  std::size_t above = 0;
  for (RosterEntry& row : rows) {
    if (is_plain(row)) {
      if (std::exchange(section_ended, false)) section = {};
      section.add(row);
      ++above;
      continue;
    }
    section_ended = true;
    if (!row.has_stats()) continue;
    // Between a weak unit and a strong one, the mean of both is a unit too.
    const bool is_outside = above == 0 || above == plain_rows;
    row.is_summary =
        plain_rows > 0 && ((is_outside && whole.are_summed_up_by(row)) || section.are_summed_up_by(row));
  }
}

}  // namespace battlecalc
