#include "framework/report/shaded_grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/report/figure_view.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/text_table.hpp"

namespace battlecalc {
namespace {

constexpr std::array<std::string_view, 5> grid_shades{"·", "░", "▒", "▓", "█"};
constexpr std::string_view no_answer_mark = "×";
constexpr int widest_row_label = 20;
constexpr int widest_column_label = 14;

/// Whole percents keep a grid narrow. As everywhere, only certainty is 0% or 100%.
std::string grid_number(double value, Quantity quantity) {
  if (quantity != Quantity::chance) return cell_text(value, quantity);
  if (value > 0 && value < 0.01) return "<1%";
  if (value < 1 && value > 0.99) return ">99%";
  return fmt::format("{:.0f}%", 100 * value);
}

class ShadedGrid {
 public:
  ShadedGrid(const Table& table, std::size_t width, std::size_t metric, Style style)
      : table_(table),
        positions_(table.columns),
        metric_(metric),
        column_(table.columns[positions_.value(metric)]),
        width_(width),
        numbered_(width <= max_numbered_columns),
        style_(std::move(style)) {
    std::vector<double> values;
    for (const Row& row : table.rows) {
      label_width_ = std::max(label_width_, std::min(display_width(key(row, 0)), widest_row_label));
      if (const double* value = value_of(row)) values.push_back(*value);
      if (numbered_) cell_width_ = std::max(cell_width_, 2 + display_width(number_of(row)));
    }
    if (column_.quantity != Quantity::chance && !values.empty()) {
      std::tie(low_, high_) = std::pair{std::ranges::min(values), std::ranges::max(values)};
    }
    for (std::size_t i = 0; numbered_ && i < width; ++i) {
      const std::string label = key(table.rows[i], 1);
      for (const std::string_view word : split(label, ' ')) {
        cell_width_ = std::max(cell_width_, 1 + std::min(display_width(word), widest_column_label));
      }
    }
  }

  std::string draw() const {
    const auto most = static_cast<std::size_t>(std::max(1, (page_width - label_width_ - 1) / cell_width_));
    const std::size_t panel_count = (width_ + most - 1) / most;
    std::vector<std::string> panels;
    for (std::size_t i = 0; i < panel_count; ++i) {
      panels.push_back(panel(width_ * i / panel_count, width_ * (i + 1) / panel_count));
    }
    const std::string axes = fmt::format("{}, by {} (down) and {} (across)", heading_of(column_),
                                         heading_of(table_.columns[0]), heading_of(table_.columns[1]));
    return plain_block(axes, style_) + join_blocks(panels) + legend();
  }

 private:
  std::string key(const Row& row, std::size_t place) const {
    return printable(stat_text(row[place], table_.columns[place].quantity));
  }

  const double* value_of(const Row& row) const {
    return std::get_if<double>(&row[positions_.value(metric_)]);
  }

  std::string number_of(const Row& row) const {
    if (const double* value = value_of(row)) return grid_number(*value, column_.quantity);
    return std::string{is_defined(row[positions_.problem()]) ? no_answer_mark : undefined_text};
  }

  std::string cell(const Row& row) const {
    const double* value = value_of(row);
    if (value == nullptr) return pad(number_of(row), cell_width_, Align::right);
    const double share = high_ > low_ ? std::clamp((*value - low_) / (high_ - low_), 0.0, 1.0) : 0.5;
    const auto step = std::min(static_cast<std::size_t>(share * grid_shades.size()), grid_shades.size() - 1);
    if (!numbered_) return emphasised(grid_shades.at(step), Emphasis::accent, style_);
    const std::string number = number_of(row);
    const int room = cell_width_ - 1 - display_width(number);
    return " " + emphasised(repeat(grid_shades.at(step), room), Emphasis::accent, style_) + number;
  }

  /// Each column's label, on as many lines as the longest needs.
  std::vector<std::string> column_labels(std::size_t first, std::size_t last) const {
    std::vector<std::vector<std::string>> labels;
    std::size_t height = 0;
    for (std::size_t i = first; i < last; ++i) {
      labels.push_back(wrap(shorten(key(table_.rows[i], 1), 2 * widest_row_label), cell_width_ - 1));
      height = std::max(height, labels.back().size());
    }
    std::vector<std::string> lines(height);
    for (std::vector<std::string>& label : labels) {
      label.insert(label.begin(), height - label.size(), "");
      for (std::size_t i = 0; i < height; ++i) lines[i] += pad(label[i], cell_width_, Align::right);
    }
    return lines;
  }

  /// Labels for as many of the columns as there is room for, each starting above its own.
  std::string column_ticks(std::size_t first, std::size_t last) const {
    std::string line;
    for (std::size_t i = first; i < last; i += 5) {
      const std::string label = shorten(key(table_.rows[i], 1), widest_column_label);
      const auto offset = static_cast<int>(i - first);
      const bool fits = label_width_ + 1 + offset + display_width(label) <= page_width;
      if (fits && (line.empty() || display_width(line) < offset)) line = pad(line, offset) + label;
    }
    return line;
  }

  std::string panel(std::size_t first, std::size_t last) const {
    std::string text;
    for (const std::string& line :
         numbered_ ? column_labels(first, last) : std::vector{column_ticks(first, last)}) {
      text += pad("", label_width_ + 1) + line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    for (std::size_t start = 0; start < table_.rows.size(); start += width_) {
      const Row& row = table_.rows[start];
      const Align align = std::holds_alternative<double>(row[0]) ? Align::right : Align::left;
      text += pad(shorten(key(row, 0), label_width_), label_width_, align) + " ";
      for (std::size_t i = first; i < last; ++i) text += cell(table_.rows[start + i]);
      text += "\n";
    }
    return text;
  }

  std::string legend() const {
    std::string words = fmt::format("{} {} {}", cell_text(low_, column_.quantity), fmt::join(grid_shades, ""),
                                    cell_text(high_, column_.quantity));
    Cell largest_error;
    bool failed = false;
    bool undefined = false;
    for (const Row& row : table_.rows) {
      largest_error = std::max(largest_error, row[positions_.error(metric_)]);
      failed = failed || is_defined(row[positions_.problem()]);
      undefined = undefined || number_of(row) == undefined_text;
    }
    if (failed) words += fmt::format("; {} has no answer", no_answer_mark);
    if (undefined) words += fmt::format("; {} has no value", undefined_text);
    if (is_defined(largest_error))
      words += "; standard errors up to " + cell_text(largest_error, column_.quantity);
    return faint_block(words, style_);
  }

  const Table& table_;
  FigureColumns positions_;
  std::size_t metric_;
  const Column& column_;
  std::size_t width_;
  bool numbered_;
  Style style_;
  int label_width_ = 0;
  int cell_width_ = 1;
  double low_ = 0;
  double high_ = 1;
};

}  // namespace

std::string shaded_grid(const Table& table, std::size_t width, std::size_t metric, const Style& style) {
  return ShadedGrid{table, width, metric, style}.draw();
}

}  // namespace battlecalc
