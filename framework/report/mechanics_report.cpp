#include <fmt/format.h>

#include <algorithm>

#include "framework/analysis/common/figures.hpp"
#include "framework/document/names.hpp"
#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_view.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc {
namespace {

/// The cell of `table` in the row that starts with `key` and the column `name`. Adds either if it is new.
Cell& cell_at(Table& table, const Cell& key, const Column& column) {
  const auto place = static_cast<std::size_t>(std::ranges::find(table.columns, column.name, &Column::name) -
                                              table.columns.begin());
  if (place == table.columns.size()) table.columns.push_back(column);
  auto row = std::ranges::find_if(table.rows, [&](const Row& known) { return known[0] == key; });
  if (row == table.rows.end()) row = table.rows.insert(row, Row{key});
  for (Row& each : table.rows) each.resize(table.columns.size());
  return (*row)[place];
}

Table row_for_each_game(const Mechanics& mechanics) {
  Table table = mechanics.measures;
  for (const Row& point : mechanics.curves.rows) {
    cell_at(table, point[0], {fmt::format("damage_at_{}x_defence", std::get<double>(point[1]))}) = point[2];
  }
  for (const Row& policy : mechanics.policies.rows) {
    cell_at(table, policy[0], {fold_name(std::get<std::string>(policy[1])) + "_policy"}) = policy[2];
  }
  return table;
}

TextTable policies_table(const Mechanics& mechanics) {
  TextTable table = text_table(mechanics.policies);
  for (std::size_t i = table.rows.size(); i > 1; --i) {
    if (table.rows[i - 1][0] == table.rows[i - 2][0]) table.rows[i - 1][0].clear();
  }
  return table;
}

TextTable measures_table(const Table& measures, std::span<const Row> games) {
  TextTable table{.headings = {{}}};
  for (const Row& game : games) table.headings.push_back({std::get<std::string>(game[0]), Align::right});
  for (std::size_t place = 1; place < measures.columns.size(); ++place) {
    const Column& column = measures.columns[place];
    const auto text = is_a_change(column) ? change_text : cell_text;
    auto& line = table.rows.emplace_back(std::vector{column.label});
    for (const Row& game : games) line.push_back(text(game[place], column.quantity));
  }
  return table;
}

TextTable curves_table(const Table& curves, std::span<const Row> games, bool bars) {
  Table table{.columns = {{"defence ×"}}};
  for (const Row& point : curves.rows) {
    if (std::ranges::none_of(games, [&](const Row& game) { return game[0] == point[0]; })) continue;
    cell_at(table, point[1],
            {.name = std::get<std::string>(point[0]), .quantity = Quantity::chance, .bar = bars}) = point[2];
  }
  // A game's name stands over its bars, which leaves room for three games on a page.
  TextTable formatted = text_table(table);
  for (std::size_t i = 1; i < formatted.headings.size(); ++i) {
    if (formatted.headings[i].bar) std::swap(formatted.headings[i - 1].text, formatted.headings[i].text);
  }
  return formatted;
}

}  // namespace

void write_mechanics(std::ostream& out, const Mechanics& mechanics, const Style& style) {
  if (style.format == Format::json) {
    out << json_text(mechanics, style);
    return;
  }
  if (style.format == Format::csv) {
    write_table(out, row_for_each_game(mechanics), style);
    return;
  }
  const bool is_text = style.format == Format::text;
  const std::size_t games_in_a_table = is_text ? 3 : mechanics.measures.rows.size();
  std::vector<std::string> measures;
  std::vector<std::string> curves;
  for (std::span<const Row> games = mechanics.measures.rows; !games.empty();) {
    const auto some = games.first(std::min(games_in_a_table, games.size()));
    measures.push_back(table_block(measures_table(mechanics.measures, some), style));
    curves.push_back(table_block(curves_table(mechanics.curves, some, is_text), style));
    games = games.subspan(some.size());
  }
  out << join_blocks({table_block(policies_table(mechanics), style),
                      heading_block(mechanics.measures.title, style) + join_blocks(measures) +
                          notes_block(mechanics.measures.notes, style),
                      mechanics.curves.rows.empty()
                          ? ""
                          : heading_block(mechanics.curves.title, style) + join_blocks(curves)});
}

}  // namespace battlecalc
