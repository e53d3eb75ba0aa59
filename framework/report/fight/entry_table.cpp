#include "framework/report/fight/entry_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "framework/analysis/common/row_labels.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

constexpr std::string_view no_actions = "none";

/// A mean among many, where two decimals would be noise.
std::string brief_number(double value) {
  if (value > 0 && value < 0.005) return "<0.01";
  const double scale = std::abs(value) < 10 ? 100 : 10;
  return format_number(std::round(value * scale) / scale);
}

std::string actions_in_words(const UnitResult& entry) {
  std::vector<UnitResult::Action> actions = entry.actions;
  std::erase_if(actions, [](const UnitResult::Action& action) { return action.taken <= 0; });
  std::ranges::stable_sort(actions, std::greater{}, &UnitResult::Action::taken);
  std::vector<std::string> words;
  words.reserve(actions.size());
  for (const auto& [name, taken] : actions) words.push_back(with_spaces(name) + " " + brief_number(taken));
  return words.empty() ? std::string{no_actions} : fmt::format("{}", fmt::join(words, ", "));
}

/// A total is a sum of many chances, so it may fall short of the count by rounding error alone.
std::string share_of(double total, const UnitResult& entry) {
  if (entry.count == 0) return std::string{undefined_text};
  const double share = total / entry.count;
  return format_chance(share > 1 - 1e-12 ? 1 : share);
}

std::string figure_of(const UnitResult& entry, const MetricInfo& metric) {
  for (const auto& [name, total] : entry.measures) {
    if (name != metric.name || !std::isfinite(total)) continue;
    if (metric.quantity != Quantity::chance) return brief_number(total);
    return share_of(total, entry);
  }
  return std::string{undefined_text};
}

bool only_attacks(const UnitResult& entry) {
  return std::ranges::all_of(entry.actions, [](const UnitResult::Action& action) {
    return action.name == "attack" || action.taken <= 0;
  });
}

bool is_zero_for_all(const Result& result, const MetricInfo& metric) {
  return std::ranges::all_of(both_sides, [&](Side side) {
    return std::ranges::all_of(result.units[side], [&](const UnitResult& entry) {
      return std::ranges::any_of(entry.measures, [&](const auto& measure) {
        const auto& [name, total] = measure;
        return name == metric.name && total == 0;
      });
    });
  });
}

/// Adds a column before the actions for each metric that the game gives for each unit, unless it is all
/// zeros.
void add_own_columns(const NamedResult& named, TextTable& table) {
  std::set<std::string> added;
  for (const OwnMetric& own : named.ruleset.metrics) {
    if (!own.of_a_unit || !added.insert(own.of_a_unit->name).second) continue;
    if (is_zero_for_all(named.result, *own.of_a_unit)) continue;
    table.headings.insert(table.headings.end() - 1, {own.of_a_unit->label, Align::right});
    auto row = table.rows.begin();
    for (const Side side : both_sides) {
      for (const UnitResult& entry : named.result.units[side]) {
        row->insert(row->end() - 1, figure_of(entry, *own.of_a_unit));
        ++row;
      }
    }
  }
}

}  // namespace

int units_in(const std::vector<Unit>& side) {
  int units = 0;
  for (const Unit& entry : side) units += entry.count;
  return units;
}

std::optional<TextTable> entry_table(const NamedResult& named) {
  const PerSide<std::vector<UnitResult>>& units = named.result.units;
  const bool plain =
      std::ranges::all_of(units.attacker, only_attacks) && std::ranges::all_of(units.defender, only_attacks);
  if (units.attacker.empty() || (plain && !named.is_battle())) return std::nullopt;
  const bool has_waves = named.scenario.sides.defender.back().wave > 0;
  TextTable table{.headings = {{"Side"},
                               {"Unit"},
                               {"Survives", Align::right},
                               {"Health left", Align::right},
                               {"Damage dealt", Align::right},
                               {"Actions"}},
                  .key_columns = 2};
  bool has_counts = false;
  for (const Side side : both_sides) {
    for (std::size_t place = 0; place < units[side].size(); ++place) {
      const std::vector<Unit>& written = named.scenario.sides[side];
      const UnitResult& entry = units[side][place];
      const bool opens = place == 0 || written[place].wave != written[place - 1].wave;
      const std::string group = side == Side::defender && has_waves
                                    ? fmt::format("Wave {}", written[place].wave + 1)
                                    : named.ruleset.schema.sides[side].name;
      const std::string name =
          written[place].name.empty() ? fmt::format("Unit {}", place + 1) : written[place].name;
      has_counts = has_counts || entry.count > 1;
      table.rows.push_back({opens ? group : "", counted_name(name, entry.count),
                            share_of(entry.survivors, entry), brief_number(entry.health_left),
                            brief_number(entry.damage_dealt), actions_in_words(entry)});
    }
  }
  const std::size_t usual_columns = table.headings.size();
  add_own_columns(named, table);
  const bool has_own_columns = table.headings.size() > usual_columns;
  // A round of the game's own steps may have no actions.
  if (std::ranges::all_of(table.rows, [](const auto& row) { return row.back() == no_actions; })) {
    table.headings.pop_back();
    for (auto& row : table.rows) row.pop_back();
  }
  table.notes = {"Each figure is a mean over all fights."};
  if (has_counts) {
    table.notes[0] += fmt::format(" For several units, {} is that of each, and the rest are totals.",
                                  has_own_columns ? "a chance" : "survival");
  }
  return table;
}

std::string losses_in_words(const NamedResult& named) {
  std::vector<std::string> clauses;
  for (const Side side : both_sides) {
    const int units = units_in(named.scenario.sides[side]);
    if (!named.is_battle() || units < 2 || named.result.units[side].empty()) continue;
    double fallen = units;
    for (const UnitResult& entry : named.result.units[side]) fallen -= entry.survivors;
    const bool is_plural = has_plural_name(side, named.ruleset.schema, named.names);
    clauses.push_back(fmt::format("{} {} {} of {} {} units", named.names[side], is_plural ? "lose" : "loses",
                                  brief_number(fallen < 1e-9 ? 0 : fallen), is_plural ? "their" : "its",
                                  units));
  }
  const std::optional<double> cleared = named.result.metrics["waves_cleared"];
  if (const int waves = named.scenario.sides.defender.back().wave + 1; waves > 1 && cleared)
    clauses.insert(clauses.begin(),
                   fmt::format("{} of the {} waves are cleared", brief_number(*cleared), waves));
  return clauses.empty() ? "" : "On average, " + list_in_words(clauses, "and") + ".";
}

}  // namespace battlecalc
