#include "framework/report/column_layout.hpp"

#include <algorithm>
#include <optional>

namespace battlecalc {
namespace {

constexpr int column_gap = 2;
constexpr int narrowest_words = 12;

int widest_word(std::string_view text) {
  int widest = 0;
  for (const std::string_view word : split(text, ' ')) widest = std::max(widest, display_width(word));
  return widest;
}

/// Where the interval or the error starts in `8.02 ±0.01`, or else the cell's end.
std::size_t start_of_error(std::string_view cell) {
  return std::min({cell.find(" ±"), cell.find(" ("), cell.size()});
}

/// The columns after a figure's units digit, as 4 in `58.98%`. Empty for what is no figure.
std::optional<int> width_after_units(std::string_view cell) {
  if (cell.empty() || cell == undefined_text) return 0;
  const std::string_view figure = cell.substr(0, start_of_error(cell));
  if (figure.find_first_not_of("0123456789.,%+-<>") != std::string_view::npos) return std::nullopt;
  return display_width(cell.substr(std::min(figure.size(), figure.find_first_of(".%"))));
}

bool holds_words(const TextTable::Heading& heading) { return heading.align == Align::left && !heading.bar; }

}  // namespace

/// Gives things up in the order in which they are least missed, until the table fits.
ColumnLayout::ColumnLayout(const TextTable& sample, Style style) : style_(std::move(style)) {
  for (const Fit fit : {Fit::loose, Fit::wrapped_headings, Fit::errors_beneath}) {
    fit_ = fit;
    measure(sample);
    if (total_width() <= page_width) return;
  }
  squeezed_ = true;
  narrow_words();
  if (total_width() <= page_width) return;
  for (SizedColumn& column : columns_) column.width = column.heading.bar ? 0 : column.width;
}

void ColumnLayout::measure(const TextTable& sample) {
  columns_.clear();
  for (std::size_t i = 0; i < sample.headings.size(); ++i) {
    SizedColumn column{.heading = sample.headings[i], .width = display_width(sample.headings[i].text)};
    const bool figures = column.heading.align == Align::right;
    const auto is_figure = [&](const auto& row) { return width_after_units(row.at(i)).has_value(); };
    if (fit_ != Fit::loose) column.width = std::min(widest_word(column.heading.text), narrowest_words);
    if (figures && std::ranges::all_of(sample.rows, is_figure)) {
      for (const auto& row : sample.rows) {
        column.after_units =
            std::max(column.after_units, *width_after_units(lines_of_figure(row[i], 0).front()));
      }
    }
    for (const auto& row : sample.rows) {
      for (const std::string& line :
           figures ? lines_of_figure(row.at(i), column.after_units) : Lines{row.at(i)}) {
        column.width = std::max(column.width, display_width(line));
      }
    }
    columns_.push_back(std::move(column));
  }
}

void ColumnLayout::narrow_words() {
  const auto width_of_words = [](const SizedColumn& column) {
    return holds_words(column.heading) ? column.width : 0;
  };
  while (total_width() > page_width) {
    SizedColumn& widest = *std::ranges::max_element(columns_, {}, width_of_words);
    if (width_of_words(widest) <= narrowest_words) return;
    --widest.width;
  }
}

int ColumnLayout::total_width() const {
  int total = -column_gap;
  for (const SizedColumn& column : columns_) total += column.width > 0 ? column.width + column_gap : 0;
  return total;
}

ColumnLayout::Lines ColumnLayout::lines_of_figure(const std::string& cell, int after_units) const {
  const std::size_t end = fit_ == Fit::errors_beneath ? start_of_error(cell) : cell.size();
  Lines lines{printable(cell.substr(0, end))};
  lines.front() += repeat(" ", after_units - width_after_units(lines.front()).value_or(after_units));
  if (end < cell.size()) lines.push_back(printable(cell.substr(end + 1)));
  return lines;
}

std::string ColumnLayout::side_by_side(const std::vector<Lines>& cells, bool is_head) const {
  std::size_t height = 0;
  for (const Lines& cell : cells) height = std::max(height, cell.size());

  std::string text;
  for (std::size_t down = 0; down < height; ++down) {
    std::string line;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto& [heading, width, after_units] = columns_[i];
      if (width == 0) continue;
      const std::size_t top = is_head ? height - cells[i].size() : 0;  // Headings stand on the rule.
      std::string part = down >= top && down - top < cells[i].size() ? cells[i][down - top] : "";
      const std::string room = repeat(" ", width - display_width(part));
      if (heading.bar) part = emphasised(part, Emphasis::accent, style_);
      if (heading.align == Align::right && down > 0 && !is_head)
        part = emphasised(part, Emphasis::dim, style_);
      line += (heading.align == Align::right ? room + part : part + room) + repeat(" ", column_gap);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string ColumnLayout::head() const {
  if (std::ranges::all_of(columns_, [](const SizedColumn& column) { return column.heading.text.empty(); }))
    return "";
  std::vector<Lines> cells;
  cells.reserve(columns_.size());
  for (const SizedColumn& column : columns_) cells.push_back(wrap(column.heading.text, column.width));
  return side_by_side(cells, true) + emphasised(repeat("─", total_width()), Emphasis::dim, style_) + "\n";
}

std::string ColumnLayout::row(const std::vector<std::string>& cells) const {
  std::vector<Lines> wrapped(columns_.size());
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const auto& [heading, width, after_units] = columns_[i];
    if (width == 0) continue;
    // A figure that outgrows the sample's pushes the line out: broken in two, it would be misread.
    wrapped[i] =
        heading.align == Align::right ? lines_of_figure(cells.at(i), after_units) : wrap(cells.at(i), width);
  }
  return side_by_side(wrapped, false);
}

}  // namespace battlecalc
