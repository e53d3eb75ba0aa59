#include "framework/report/figure_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/matrix/matrix.hpp"
#include "framework/report/fight/metric_tables.hpp"
#include "framework/report/text_table.hpp"

namespace battlecalc {
namespace {

constexpr int change_bar_width = 12;

Column with_heading(Column column) {
  column.label = heading_of(column);
  return column;
}

/// Whether its values are typed, and so are shown with every digit.
bool is_an_input(const Column& column) {
  return column.name.find('.') != std::string::npos || column.name == "from" || column.name == "to" ||
         column.name == "cost";
}

double magnitude(const Cell& cell) {
  const auto* number = std::get_if<double>(&cell);
  return number != nullptr ? std::abs(*number) : 0;
}

double largest_in(const Table& table, std::size_t place) {
  double largest = 0;
  for (const Row& row : table.rows) largest = std::max(largest, magnitude(row[place]));
  return largest;
}

std::size_t count_values(const Table& table, std::size_t place) {
  return std::ranges::count_if(table.rows, [place](const Row& row) { return is_defined(row[place]); });
}

/// Trials that all agree have an error of 0, and must still not pass for an exact answer.
std::string plus_or_minus(const Cell& value, const Cell& error, Quantity quantity) {
  if (!is_defined(error)) return "";
  const std::string text = figure_text(value, error, quantity);
  const std::size_t sign = text.find("±");
  return sign == std::string::npos ? "sampled" : text.substr(sign);
}

}  // namespace

FigureColumns::FigureColumns(const std::vector<Column>& columns) {
  // The last error is followed by `method` and `problem`, and the last metric by the first error.
  const std::size_t last_error = columns.size() - 3;
  do {
    ++metrics;
  } while (columns.at(last_error - metrics).name + std::string{error_suffix} != columns[last_error].name);
  keys = last_error + 1 - 2 * metrics;
}

std::string heading_of(const Column& column) {
  const std::string label = column.label.empty() ? column.name : column.label;
  return column.quantity == Quantity::duration && !column.unit.empty() ? label + ", " + column.unit : label;
}

std::string stat_text(const Cell& cell, Quantity quantity) {
  const auto* number = std::get_if<double>(&cell);
  if (number == nullptr) return cell_text(cell, quantity);
  return quantity == Quantity::chance ? fmt::format("{:.13g}%", 100 * *number)
                                      : fmt::format("{:.15g}", *number);
}

std::string change_text(const Cell& cell, Quantity quantity) {
  const auto* number = std::get_if<double>(&cell);
  const std::string text = cell_text(cell, quantity);
  return number != nullptr && *number > 0 ? "+" + text : text;
}

std::string figure_text(const Cell& value, const Cell& error, Quantity quantity) {
  if (!is_defined(error)) return cell_text(value, quantity);
  const Metric metric{.value = std::get<double>(value), .standard_error = std::get<double>(error)};
  return figure_text(&metric, quantity);
}

FigureView::FigureView(const Table& sample) : positions_(sample.columns) {
  for (std::size_t place = 0; place < positions_.keys; ++place) add_key(sample, place);
  for (std::size_t metric = 0; metric < positions_.metrics; ++metric) {
    const std::size_t place = positions_.value(metric);
    Column column = with_heading(sample.columns[place]);
    column.bar = metric == 0 && largest_change_ == 0 && largest_in(sample, place) > 0;
    // After the first metric, a column that would be mostly empty is not worth its width.
    const std::size_t errors = count_values(sample, positions_.error(metric));
    const bool has_errors = metric == 0 ? errors > 0 : 2 * errors > sample.rows.size();
    shown_.push_back({place, column, has_errors ? Show::as_is : Show::with_any_error});
    if (has_errors)
      shown_.push_back(
          {positions_.error(metric), {"error", std::string{error_heading}, column.quantity}, Show::error});
  }
  if (count_values(sample, positions_.problem()) > 0) {
    shown_.push_back({positions_.problem(), {"problem", "Problem"}, Show::name});
  }
}

void FigureView::add_key(const Table& sample, std::size_t place) {
  if (!sample.rows.empty() && count_values(sample, place) == 0) return;
  const Column column = with_heading(sample.columns[place]);
  // With no draws or losses to allow for, what a ranking goes by is just its first metric.
  const auto repeats_the_metric = [&](const Row& row) {
    return stat_text(row[place], Quantity::chance) == stat_text(row[positions_.value(0)], Quantity::chance);
  };
  if ((column.name == "score" || column.name == "duration_per_win") &&
      std::ranges::all_of(sample.rows, repeats_the_metric))
    return;
  if (column.name.ends_with(change_suffix)) {
    const bool first = std::ranges::count(shown_, Show::change, &Shown::how) == 0;
    shown_.push_back({place, column, Show::change});
    if (first) largest_change_ = largest_in(sample, place);
    if (first && largest_change_ > 0) shown_.push_back({place, {}, Show::size_of_change});
  } else if (column.name == dominated_by) {
    shown_.push_back({place, column, Show::name});
  } else {
    shown_.push_back({place, column, is_an_input(column) ? Show::stat : Show::as_is});
  }
}

std::vector<Column> FigureView::columns() const {
  std::vector<Column> columns;
  std::ranges::transform(shown_, std::back_inserter(columns), &Shown::column);
  return columns;
}

std::size_t FigureView::key_columns() const {
  const auto names_a_row = [&](const Shown& shown) {
    static constexpr std::array<std::string_view, 7> names{"rank",     "unit", "choice", "attacker",
                                                           "defender", "stat", "case"};
    return shown.place < positions_.keys && (shown.column.name.find('.') != std::string::npos ||
                                             std::ranges::count(names, shown.column.name) > 0);
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(shown_, names_a_row) - shown_.begin());
}

Row FigureView::operator()(const Row& row) const {
  const auto show = [&](const Shown& shown) -> Cell {
    const Cell& cell = row[shown.place];
    const Quantity quantity = shown.column.quantity;
    switch (shown.how) {
      case Show::name:
        return is_defined(cell) ? cell : "";
      case Show::stat:
        return stat_text(cell, quantity);
      case Show::change:
        return change_text(cell, quantity);
      case Show::size_of_change:
        return bar(magnitude(cell) / largest_change_, change_bar_width);
      case Show::error:
        return plus_or_minus(row[shown.place - positions_.metrics], cell, quantity);
      case Show::with_any_error:
        if (const Cell& error = row[shown.place + positions_.metrics]; is_defined(error)) {
          return figure_text(cell, error, quantity);
        }
        return cell;
      default:
        return cell;
    }
  };
  Row cells;
  std::ranges::transform(shown_, std::back_inserter(cells), show);
  return cells;
}

}  // namespace battlecalc
