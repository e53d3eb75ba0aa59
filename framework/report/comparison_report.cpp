#include <fmt/format.h>

#include <algorithm>

#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_view.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc {
namespace {

/// The table of `compare` on its side, for the first scenario and some of the others.
class SideBySide {
 public:
  SideBySide(const Table& comparison, std::span<const Row> others, bool terse)
      : comparison_(comparison), positions_(comparison.columns), others_(others) {
    table_.headings = {{}, {cell_text(first()[scenario_place], Quantity::number), Align::right}};
    for (const Row& other : others) {
      table_.headings.push_back({cell_text(other[scenario_place], Quantity::number), Align::right});
      table_.headings.push_back({std::string{change_heading}, Align::right});
    }
    if (differs(ruleset_place)) add_input(ruleset_place);
    for (std::size_t place = unit_place + 1; place < change_place(0); ++place) add_input(place);
    for (std::size_t metric = 0; metric < positions_.metrics; ++metric) {
      if (!terse || says_something(metric)) add_metric(metric);
    }
  }

  TextTable table() && { return std::move(table_); }

 private:
  static constexpr std::size_t scenario_place = 0;
  static constexpr std::size_t ruleset_place = 1;
  static constexpr std::size_t unit_place = 2;
  static constexpr int widest_value = 18;

  const Row& first() const { return comparison_.rows.front(); }
  std::size_t change_place(std::size_t metric) const { return positions_.keys - positions_.metrics + metric; }

  bool differs(std::size_t place) const {
    return std::ranges::any_of(comparison_.rows,
                               [&](const Row& row) { return row[place] != first()[place]; });
  }

  bool says_something(std::size_t metric) const {
    const std::size_t place = positions_.value(metric);
    const std::string& name = comparison_.columns[place].name;
    const bool never_happens = (name == "draw" || name == "unfinished") && first()[place] == Cell{0.0};
    return differs(place) || (is_defined(first()[place]) && !never_happens);
  }

  template <std::invocable<const Row&> Value, std::invocable<const Row&> Change>
  void add_line(std::string label, const Value& value, const Change& change) {
    auto& line = table_.rows.emplace_back(std::vector{std::move(label), value(first())});
    for (const Row& other : others_) line.insert(line.end(), {value(other), change(other)});
  }

  void add_input(std::size_t place) {
    const Column& column = comparison_.columns[place];
    const auto change = [&](const Row& row) {
      const auto* from = std::get_if<double>(&first()[place]);
      const auto* to = std::get_if<double>(&row[place]);
      return from != nullptr && to != nullptr && *from != *to ? change_text(*to - *from, column.quantity)
                                                              : "";
    };
    add_line(
        column.label,
        [&](const Row& row) { return shorten(stat_text(row[place], column.quantity), widest_value); },
        change);
  }

  void add_metric(std::size_t metric) {
    const Column& column = comparison_.columns[positions_.value(metric)];
    const bool is_length = column.quantity == Quantity::duration;
    const bool own_units = is_length && differs(unit_place);
    const auto unit_of = [](const Row& row) { return std::get<std::string>(row[unit_place]); };
    const auto value = [&](const Row& row) {
      const Cell& cell = row[positions_.value(metric)];
      return figure_text(cell, row[positions_.error(metric)], column.quantity) +
             (own_units && is_defined(cell) ? " " + unit_of(row) : "");
    };
    add_line(is_length && !own_units ? fmt::format("{} in {}", column.label, unit_of(first())) : column.label,
             value, [&](const Row& row) { return change_text(row[change_place(metric)], column.quantity); });
  }

  const Table& comparison_;
  FigureColumns positions_;
  std::span<const Row> others_;
  TextTable table_;
};

}  // namespace

TextTable comparison_table(const Table& comparison) {
  TextTable table = SideBySide{comparison, std::span{comparison.rows}.subspan(1), true}.table();
  table.notes = comparison.notes;
  return table;
}

void write_comparison(std::ostream& out, const Table& comparison, const Style& style, bool terse) {
  if (style.format == Format::json || style.format == Format::csv) {
    write_table(out, comparison, style);
    return;
  }
  const std::size_t others_in_a_table = style.format == Format::text ? 2 : comparison.rows.size();
  std::vector<std::string> blocks;
  for (auto others = std::span{comparison.rows}.subspan(1); !others.empty();) {
    const std::size_t count = std::min(others_in_a_table, others.size());
    blocks.push_back(table_block(SideBySide{comparison, others.first(count), terse}.table(), style));
    others = others.subspan(count);
  }
  out << heading_block(comparison.title, style) << join_blocks(blocks)
      << notes_block(comparison.notes, style);
}

}  // namespace battlecalc
