#include "battlecalc/report/column_layout.hpp"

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

/// The columns after the units digit of a lone figure, as 4 in `58.98%`. Empty for anything else.
std::optional<int> width_after_units(std::string_view cell) {
  if (cell.empty() || cell == undefined_text) return 0;
  if (cell.find_first_not_of("0123456789.,%+-<>") != std::string_view::npos) return std::nullopt;
  return static_cast<int>(cell.size() - std::min(cell.size(), cell.find_first_of(".%")));
}

template <std::invocable<const std::string&> Measure>
int most_in_column(const TextTable& table, std::size_t column, const Measure& measure) {
  int most = 0;
  for (const auto& row : table.rows) most = std::max(most, measure(row.at(column)));
  return most;
}

int decimals_of_column(const TextTable& table, std::size_t column) {
  const auto is_figure = [&](const auto& row) { return width_after_units(row.at(column)).has_value(); };
  if (table.headings[column].align != Align::right || !std::ranges::all_of(table.rows, is_figure)) return 0;
  return most_in_column(table, column, [](const std::string& cell) { return *width_after_units(cell); });
}

std::string on_units_digit(const std::string& cell, int decimals) {
  return cell + repeat(" ", decimals - width_after_units(cell).value_or(decimals));
}

}  // namespace

ColumnLayout::ColumnLayout(const TextTable& sample, const Style& style) : style_(style) {
  for (std::size_t i = 0; i < sample.headings.size(); ++i) {
    const int decimals = decimals_of_column(sample, i);
    const int cells = most_in_column(
        sample, i, [&](const std::string& cell) { return display_width(on_units_digit(cell, decimals)); });
    lanes_.push_back({sample.headings[i], std::max(cells, display_width(sample.headings[i].text)), decimals});
  }
  fit_to_page(sample);
}

int ColumnLayout::total_width() const {
  int total = -column_gap;
  for (const Lane& lane : lanes_) total += lane.width > 0 ? lane.width + column_gap : 0;
  return total;
}

/// Gives things up in the order in which they are least missed, until the table fits.
void ColumnLayout::fit_to_page(const TextTable& sample) {
  const auto narrow_figures_to = [&](const auto& measure) {
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      Lane& lane = lanes_[i];
      if (lane.heading.align != Align::right) continue;
      const int cells = most_in_column(sample, i, [&](const std::string& cell) {
        return lane.decimals > 0 ? display_width(on_units_digit(cell, lane.decimals)) : measure(cell);
      });
      lane.width = std::max(cells, std::min(widest_word(lane.heading.text), narrowest_words));
    }
  };
  const auto width_of_words = [](const Lane& lane) {
    return lane.heading.align == Align::left && !lane.heading.bar ? lane.width : 0;
  };

  if (total_width() > page_width) narrow_figures_to(display_width);
  if (total_width() > page_width) narrow_figures_to(widest_word);
  while (total_width() > page_width) {
    Lane& widest = *std::ranges::max_element(lanes_, {}, width_of_words);
    if (width_of_words(widest) <= narrowest_words) break;
    --widest.width;
  }
  if (total_width() <= page_width) return;
  for (Lane& lane : lanes_) lane.width = lane.heading.bar ? 0 : lane.width;
}

std::string ColumnLayout::side_by_side(const std::vector<Lines>& cells, bool is_head) const {
  std::size_t height = 0;
  for (const Lines& cell : cells) height = std::max(height, cell.size());

  std::string text;
  for (std::size_t down = 0; down < height; ++down) {
    std::string line;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      const Lane& lane = lanes_[i];
      if (lane.width == 0) continue;
      const std::size_t top = is_head ? height - cells[i].size() : 0;  // Headings stand on the rule.
      const std::string part = down >= top && down - top < cells[i].size() ? cells[i][down - top] : "";
      const std::string room = repeat(" ", lane.width - display_width(part));
      line += lane.heading.align == Align::right
                  ? room + part
                  : (lane.heading.bar ? paint(part, Ink::accent, style_) : part) + room;
      line += repeat(" ", column_gap);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string ColumnLayout::head() const {
  if (std::ranges::all_of(lanes_, [](const Lane& lane) { return lane.heading.text.empty(); })) return "";
  std::vector<Lines> cells;
  cells.reserve(lanes_.size());
  for (const Lane& lane : lanes_) cells.push_back(wrap(lane.heading.text, lane.width));
  return side_by_side(cells, true) + paint(repeat("─", total_width()), Ink::dim, style_) + "\n";
}

std::string ColumnLayout::row(const std::vector<std::string>& cells) const {
  std::vector<Lines> wrapped(lanes_.size());
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    const Lane& lane = lanes_[i];
    if (lane.width == 0) continue;
    const std::string cell = on_units_digit(cells.at(i), lane.decimals);
    // A figure that outgrows the sample's pushes the line out: broken in two, it would be misread.
    const bool keeps_words = lane.heading.align == Align::right || lane.heading.bar;
    wrapped[i] = wrap(cell, keeps_words ? std::max(lane.width, widest_word(cell)) : lane.width);
  }
  return side_by_side(wrapped, false);
}

}  // namespace battlecalc
