#include "framework/report/metric_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc {
namespace {

constexpr int outcome_bar_width = 10;
constexpr std::string_view either_side = "SIDE_";

/// Two figures are all that an error has.
std::string error_text(double error) {
  if (error < 1e-4) return fmt::format("{:.1g}", error);
  return fmt::format("{:.{}f}", error, std::max(0, 1 - static_cast<int>(std::floor(std::log10(error)))));
}

std::string label_of(const MetricInfo& info) { return info.label.empty() ? info.name : info.label; }

std::string label_with_unit(std::string label, const MetricInfo& info, const Result& result) {
  return info.quantity == Quantity::duration ? label += " (" + result.duration_unit + ")" : label;
}

std::vector<std::string> chosen_metrics(const Ruleset& ruleset) {
  if (!ruleset.schema.report.empty()) return ruleset.schema.report;
  std::vector<std::string> names{"SIDE_hit_chance", "SIDE_crit_chance", "SIDE_damage_per_attack",
                                 "SIDE_attacks_to_kill", "SIDE_damage_taken"};
  for (const OwnMetric& own : ruleset.metrics) names.push_back(own.info.name);
  return names;
}

/// A table's columns of figures in which no row has any are left out.
void drop_empty_columns(TextTable& table) {
  for (auto column = std::ssize(table.headings) - 1; column >= 0; --column) {
    const auto is_undefined = [&](const auto& row) { return row.begin()[column] == undefined_text; };
    if (!std::ranges::all_of(table.rows, is_undefined)) continue;
    table.headings.erase(table.headings.begin() + column);
    for (auto& row : table.rows) row.erase(row.begin() + column);
  }
}

}  // namespace

std::string figure_text(const Metric* metric, Quantity quantity) {
  if (metric == nullptr || !metric->value) return std::string{undefined_text};
  std::string text = cell_text(*metric->value, quantity);
  if (const auto& interval = metric->interval) {
    std::string low = format_chance(interval->low);
    low.pop_back();
    return fmt::format("{} ({}–{})", text, low, format_chance(interval->high));
  }
  const double error = metric->standard_error.value_or(0);
  if (error <= 1e-9 * std::abs(*metric->value)) return text;
  return text + " ±" + (quantity == Quantity::chance ? error_text(100 * error) + "%" : error_text(error));
}

std::string outcome_text(Outcome outcome, const Schema& schema, const PerSide<std::string>& names) {
  if (const std::string& own = schema.outcome_words[outcome]; !own.empty()) return own;
  for (const Side side : both_sides) {
    if (outcome == win_of(side)) return names[side] + " wins";
  }
  return outcome == Outcome::draw ? "Draw" : "Unfinished";
}

std::string metric_label(const NamedResult& named, const MetricInfo& info) {
  for (const Side side : both_sides) {
    if (info.name.starts_with(metric_name(side, ""))) return named.names[side] + ": " + label_of(info);
  }
  return label_of(info);
}

TextTable outcome_table(const NamedResult& named) {
  const Result& result = named.result;
  TextTable table{.headings = {{"Outcome"},
                               {"Chance", Align::right},
                               {.bar = true},
                               {capitalised(result.duration_unit), Align::right},
                               {"Winner's attacks", Align::right},
                               {named.names.attacker + " health", Align::right},
                               {named.names.defender + " health", Align::right}}};
  for (const Outcome outcome : all_outcomes) {
    const Metric* chance = result.metrics.find(name_of(outcome));
    const double share = result.metrics[name_of(outcome)].value_or(0);
    if (outcome == Outcome::unfinished && share == 0) continue;

    const auto mean = [&](std::string_view name) {
      return figure_text(result.by_outcome[outcome].find(name), Quantity::number);
    };
    std::string attacks{undefined_text};
    for (const Side side : both_sides) {
      if (outcome == win_of(side)) attacks = mean(metric_name(side, "attacks"));
    }
    table.rows.push_back({outcome_text(outcome, named.ruleset.schema, named.names),
                          figure_text(chance, Quantity::chance), bar(share, outcome_bar_width),
                          mean("duration"), attacks, mean("attacker_health_left"),
                          mean("defender_health_left")});
  }
  drop_empty_columns(table);
  table.notes = {"Each row averages the fights that end that way."};
  return table;
}

std::vector<TextTable> metric_tables(const NamedResult& named) {
  const Result& result = named.result;
  const std::vector<MetricInfo> known = all_metrics(named.ruleset);
  TextTable paired{
      .headings = {{}, {named.names.attacker, Align::right}, {named.names.defender, Align::right}}};
  TextTable single{.headings = {{}, {.align = Align::right}}};

  const std::vector<std::string> chosen = chosen_metrics(named.ruleset);
  for (const std::string& name : chosen) {
    const bool is_paired = name.starts_with(either_side);
    const auto name_for = [&](Side side) {
      return is_paired ? metric_name(side, name.substr(either_side.size())) : name;
    };
    const auto info = std::ranges::find(known, name_for(Side::attacker), &MetricInfo::name);
    if (info == known.end()) continue;
    const auto figure = [&](Side side) {
      return figure_text(result.metrics.find(name_for(side)), info->quantity);
    };

    if (!is_paired) {
      single.rows.push_back(
          {label_with_unit(metric_label(named, *info), *info, result), figure(Side::attacker)});
    } else if (result.metrics[name_for(Side::attacker)] || result.metrics[name_for(Side::defender)]) {
      paired.rows.push_back(
          {label_with_unit(label_of(*info), *info, result), figure(Side::attacker), figure(Side::defender)});
    }
  }
  std::vector<TextTable> tables{std::move(paired), std::move(single)};
  if (!chosen.front().starts_with(either_side)) std::ranges::reverse(tables);
  std::erase_if(tables, [](const TextTable& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace battlecalc
