#include "framework/commands/api/drawn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_view.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc::commands {
namespace {

/// More would stall a browser.
constexpr std::size_t most_rows_drawn = 50'000;

Column column_of(const Json& json) {
  Column column{.name = json["name"], .label = json["label"], .unit = json["unit"], .help = json["help"]};
  if (json["quantity"] == "chance") column.quantity = Quantity::chance;
  if (json["quantity"] == "duration") column.quantity = Quantity::duration;
  if (json["better"].is_string()) column.better = json["better"] == "higher" ? Better::higher : Better::lower;
  return column;
}

Table table_of(const Json& json) {
  Table table{.title = json["title"], .notes = json["notes"]};
  for (const Json& column : json["columns"]) table.columns.push_back(column_of(column));
  for (const Json& values : json["rows"]) {
    Row& row = table.rows.emplace_back();
    for (const Column& column : table.columns) {
      const Json& value = values[column.name];
      Cell& cell = row.emplace_back();
      if (value.is_number()) cell = value.get<double>();
      if (value.is_string()) cell = value.get<std::string>();
    }
  }
  return table;
}

/// The number of columns, where there is none of that name.
std::size_t place_of(const Table& table, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(table.columns, name, &Column::name) -
                                  table.columns.begin());
}

bool has_column(const Table& table, const std::string& name) {
  return place_of(table, name) < table.columns.size();
}

/// A stat, and a unit or side that has no name, come by their ids.
void put_ids_in_words(Table& table) {
  for (const char* name : {"unit", "attacker", "defender", "dominated_by", "stat"}) {
    if (!has_column(table, name)) continue;
    for (Row& row : table.rows) {
      auto* id = std::get_if<std::string>(&row[place_of(table, name)]);
      if (id == nullptr ||
          id->find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") != std::string::npos)
        continue;
      std::ranges::replace(*id, '.', '_');
      *id = capitalised(with_spaces(*id));
    }
  }
}

std::string cell_in_words(const Table& table, const Row& row, std::size_t place) {
  const Column& column = table.columns[place];
  if (is_a_change(column)) return change_text(row[place], column.quantity);
  if (column.name.find('.') != std::string::npos) return stat_text(row[place], column.quantity);
  const std::size_t error = place_of(table, column.name + std::string{error_suffix});
  const bool is_sampled = error < row.size() && is_defined(row[place]);
  return figure_text(row[place], is_sampled ? row[error] : Cell{}, column.quantity);
}

Json rows_in_words(const Table& table) {
  Json rows = Json::array();
  for (const Row& row : table.rows) {
    Json& words = rows.emplace_back(Json::object());
    for (std::size_t place = 0; place < row.size(); ++place) {
      const std::string& name = table.columns[place].name;
      if (!name.ends_with(error_suffix)) words[name] = cell_in_words(table, row, place);
    }
  }
  return rows;
}

/// A page is narrower than a terminal, so an error or a change shares its figure's cell, and bars go.
TextTable folded(TextTable table) {
  for (std::size_t place = table.headings.size(); place-- > 1;) {
    const std::string& heading = table.headings[place].text;
    const bool follows_rank = place == 1 && table.headings[0].text == "Rank";
    if (!heading.empty() && heading != error_heading && heading != change_heading && !follows_rank) continue;
    for (std::vector<std::string>& row : table.rows) {
      if (follows_rank) {
        row[0] = fmt::format("#{} · {}", row[0], row[1]);
      } else if (!heading.empty() && !row[place].empty() && row[place] != undefined_text) {
        row[place - 1] += (heading == change_heading ? "\n" : " ") + row[place];
      }
      row.erase(row.begin() + static_cast<std::ptrdiff_t>(place));
    }
    table.headings.erase(table.headings.begin() + static_cast<std::ptrdiff_t>(follows_rank ? 0 : place));
  }
  return table;
}

TextTable table_for_people(const Table& table) {
  if (has_column(table, "scenario")) return comparison_table(table);
  if (!has_column(table, "problem")) return text_table(table);
  const FigureView view{table};
  Table viewed{.columns = view.columns(), .notes = table.notes};
  for (const Row& row : table.rows) viewed.rows.push_back(view(row));
  TextTable shown = text_table(viewed);
  shown.key_columns = view.key_columns();
  return shown;
}

/// The scenarios that no other clearly beats on one metric. One that has no value is not among them.
std::vector<const Row*> leaders_by(const Table& table, std::size_t metric) {
  const FigureColumns places{table.columns};
  const Column& column = table.columns[places.value(metric)];
  const bool more =
      attacker_wants_more({.name = column.name, .quantity = column.quantity, .better = column.better});
  const auto number = [](const Cell& cell) { return is_defined(cell) ? std::get<double>(cell) : 0; };
  const auto beats = [&](const Row& one, const Row& other) {
    const double lead = number(one[places.value(metric)]) - number(other[places.value(metric)]);
    const double noise =
        2 * std::hypot(number(one[places.error(metric)]), number(other[places.error(metric)]));
    return is_defined(one[places.value(metric)]) && (more ? lead : -lead) > noise + 1e-9;
  };
  std::vector<const Row*> leaders;
  for (const Row& row : table.rows) {
    const auto is_ahead = [&](const Row& other) { return beats(other, row); };
    if (is_defined(row[places.value(metric)]) && std::ranges::none_of(table.rows, is_ahead))
      leaders.push_back(&row);
  }
  return leaders;
}

/// Names the scenario that is best for the attacker, by the first metric that tells them apart.
std::string winner_in_words(const Table& table) {
  const FigureColumns places{table.columns};
  const auto differs = [&](const char* name) {
    const std::size_t place = place_of(table, name);
    return std::ranges::any_of(table.rows,
                               [&](const Row& row) { return row[place] != table.rows[0][place]; });
  };
  const std::size_t win = place_of(table, "attacker_win");
  const bool loses = win < table.columns.size() && table.rows[0][win] < Cell{0.5};
  for (std::size_t metric = 0; metric < places.metrics; ++metric) {
    const std::size_t place = places.value(metric);
    const Column& column = table.columns[place];
    // To lose sooner is no gain.
    if (column.name == "duration" && loses) continue;
    if (column.name == "draw" || column.name == "unfinished") continue;
    if (column.quantity == Quantity::duration && differs("duration_unit")) continue;
    const std::vector<const Row*> leaders = leaders_by(table, metric);
    const auto other = std::ranges::find_if(
        table.rows, [&](const Row& row) { return std::ranges::count(leaders, &row) == 0; });
    if (leaders.empty() || other == table.rows.end()) continue;
    std::vector<std::string> names;
    std::ranges::transform(leaders, std::back_inserter(names),
                           [](const Row* row) { return std::get<std::string>(row->front()); });
    const bool is_length = column.quantity == Quantity::duration;
    const std::string unit = std::get<std::string>(table.rows[0][place_of(table, "duration_unit")]);
    return fmt::format("{} {} best. {}: {}, against {} for {}.", list_in_words(names, "and"),
                       names.size() == 1 ? "is" : "are", column.label + (is_length ? " in " + unit : ""),
                       cell_text((*leaders.front())[place], column.quantity),
                       cell_text((*other)[place], column.quantity), std::get<std::string>(other->front()));
  }
  return "None is clearly better than the others.";
}

/// A designer asks which price is furthest out, and not which unit is worth the most.
void put_underpriced_first(Json& ranking) {
  const auto bargain = [](const Json& row) {
    const bool priced = row["fair_cost"].is_number() && row["cost"].is_number() && row["cost"] > 0;
    return priced ? row["fair_cost"].get<double>() / row["cost"].get<double>() : -1;
  };
  auto& rows = ranking["rows"].get_ref<Json::array_t&>();
  std::stable_sort(rows.begin(), rows.end(),
                   [&](const Json& one, const Json& other) { return bargain(one) > bargain(other); });
  for (std::size_t place = 0; place < rows.size(); ++place) rows[place]["rank"] = place + 1;
  if (bargain(rows.front()) < 0) return;
  ranking["title"] = "From the most underpriced unit to the most overpriced";
  // Where any unit has a fair cost, the first note is the verdict on them.
  const Json verdict = ranking["notes"].at(0);
  ranking["notes"].erase(0);
  ranking["headline"] = verdict;
}

/// Gives the table as text.
std::string add_words_to_table(Json& json) {
  if (!json["rows"].empty() && json["rows"][0].contains("fair_cost")) put_underpriced_first(json);
  Table table = table_of(json);
  if (table.rows.size() > most_rows_drawn) {
    table.notes.push_back(fmt::format("These are the first {} of {} rows. CSV gives them all.",
                                      most_rows_drawn, table.rows.size()));
    table.rows.resize(most_rows_drawn);
  }
  if (has_column(table, "scenario")) json["headline"] = winner_in_words(table);
  put_ids_in_words(table);
  TextTable shown = table_for_people(table);
  shown.title.clear();
  json["words"] = rows_in_words(table);
  json["shown"] = json_of(folded(shown));
  return join_blocks(
      {plain_block(json.value("headline", ""), {}), heading_block(table.title, {}) + table_block(shown, {})});
}

/// Gives the text of the table that leads, if the answer is one.
std::string add_words(Json& json) {
  if (json.contains("report")) {
    for (const Outcome outcome : all_outcomes) {
      const Json& chance = json["metrics"][name_of(outcome)];
      const std::string words = chance.is_number() ? format_chance(chance.get<double>()) : "";
      json["words"][name_of(outcome)] = words;
    }
  }
  std::string text = json.contains("columns") ? add_words_to_table(json) : "";
  for (const char* part : {"policies", "measures", "curves", "ranking"}) {
    if (json.contains(part)) text = add_words_to_table(json[part]);
  }
  return text;
}

std::string written_as(const Answer& answer, Format format) {
  std::ostringstream out;
  answer.write({.out = out,
                .style = {.format = format, .warnings = answer.notes},
                .for_html = format == Format::json,
                .brief = format != Format::json});
  return std::move(out).str();
}

std::string csv_of(const Json& table) {
  std::ostringstream out;
  write_table(out, table_of(table), {.format = Format::csv});
  return std::move(out).str();
}

std::string compact_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string drawn_json(std::string_view json) {
  Json drawn = Json::parse(json);
  add_words(drawn);
  return compact_text(drawn);
}

std::string drawn_with_downloads(const Answer& answer) {
  Json drawn = Json::parse(written_as(answer, Format::json));
  const std::string text = add_words(drawn);
  // A table may be worked out as it is written, so its other formats are made from the JSON.
  const bool is_table = drawn.contains("columns");
  Json downloads{{"text", is_table ? text : written_as(answer, Format::text)},
                 {"csv", is_table ? csv_of(drawn) : written_as(answer, Format::csv)}};
  if (drawn.contains("ranking")) downloads["ranking"] = csv_of(drawn["ranking"]);
  return compact_text({{"drawn", std::move(drawn)}, {"downloads", std::move(downloads)}});
}

}  // namespace battlecalc::commands
