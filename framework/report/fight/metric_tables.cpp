#include "framework/report/fight/metric_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/config/scenario/entries.hpp"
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

std::string label_with_unit(std::string label, const MetricInfo& info, const Result& result) {
  return info.quantity == Quantity::duration ? label += " (" + result.duration_unit + ")" : label;
}

std::vector<std::string> chosen_metrics(const NamedResult& named) {
  const Ruleset& ruleset = named.ruleset;
  if (!ruleset.schema.report.empty()) return ruleset.schema.report;
  std::vector<std::string> names{"SIDE_hit_chance", "SIDE_crit_chance", "SIDE_damage_per_attack",
                                 "SIDE_attacks_to_kill", "SIDE_damage_taken"};
  if (named.is_battle()) names = {"SIDE_losses", "SIDE_health_left", "SIDE_damage_taken"};
  for (const OwnMetric& own : ruleset.metrics) names.push_back(own.info.name);
  return names;
}

bool never_attacks(const Result& result, Side side) {
  return std::ranges::all_of(all_outcomes, [&](Outcome outcome) {
    return result.metrics[name_of(outcome)] == 0 ||
           result.by_outcome[outcome][metric_name(side, "attacks")] == 0;
  });
}

/// Null for a figure of an attack that is never made, which the rules give all the same.
const Metric* shown_metric(const Result& result, const std::string& name) {
  for (const Side side : both_sides) {
    for (const char* of_an_attack : {"damage_per_attack", "hit_chance", "crit_chance", "attacks_to_kill"}) {
      if (name == metric_name(side, of_an_attack) && never_attacks(result, side)) return nullptr;
    }
  }
  const Metric* metric = result.metrics.find(name);
  return metric != nullptr && metric->value ? metric : nullptr;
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

bool NamedResult::is_battle() const { return fights_battles(ruleset) && !scenario.is_duel(); }

std::optional<MetricInfo> reported_metric(const Ruleset& ruleset, const std::string& name) {
  const std::vector<MetricInfo> known = all_metrics(ruleset);
  const bool exists =
      std::ranges::count(known, name, &MetricInfo::name) > 0 || detail::is_a_percentile(name, known);
  return exists ? std::optional(find_metric(known, name)) : std::nullopt;
}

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

bool has_plural_name(Side side, const Schema& schema, const PerSide<std::string>& names) {
  const std::string& name = names[side];
  return name == schema.sides[side].name && name.ends_with('s') && !name.ends_with("ss");
}

std::string outcome_text(Outcome outcome, const Schema& schema, const PerSide<std::string>& names) {
  if (const std::string& own = schema.outcome_words[outcome]; !own.empty()) return own;
  for (const Side side : both_sides) {
    if (outcome == win_of(side))
      return names[side] + (has_plural_name(side, schema, names) ? " win" : " wins");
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
    // A game's own steps may win a fight with nothing that counts as an attack.
    std::string attacks{undefined_text};
    for (const Side side : both_sides) {
      if (outcome == win_of(side) && !named.is_battle() && !never_attacks(result, side))
        attacks = mean(metric_name(side, "attacks"));
    }
    table.rows.push_back({outcome_text(outcome, named.ruleset.schema, named.names),
                          figure_text(chance, Quantity::chance), bar(share, outcome_bar_width),
                          mean("duration"), attacks, mean("attacker_health_left"),
                          mean("defender_health_left")});
  }
  drop_empty_columns(table);
  table.notes = {"Each row averages the fights that end that way."};
  table.dash_note = "A dash marks a figure that does not apply.";
  return table;
}

std::vector<Working> key_figures(const NamedResult& named) {
  std::vector<std::string> names;
  for (const std::string& name : chosen_metrics(named)) {
    if (!name.starts_with(either_side)) names.push_back(name);
    // Of the figures that each side has, only the game's own.
    for (const Side side : both_sides) {
      const std::string own = metric_name(side, name.substr(std::min(either_side.size(), name.size())));
      const auto is_it = [&](const OwnMetric& metric) { return metric.info.name == own; };
      if (name.starts_with(either_side) && std::ranges::any_of(named.ruleset.metrics, is_it))
        names.push_back(own);
    }
  }
  const std::string headline = named.ruleset.schema.headline_of(named.scenario);
  std::erase(names, headline);
  names.insert(names.begin(), headline);
  std::vector<Working> figures;
  for (const std::string& name : names) {
    const std::optional<MetricInfo> info = reported_metric(named.ruleset, name);
    const Metric* metric = shown_metric(named.result, name);
    if (!info || metric == nullptr || name == name_of(Outcome::attacker_win)) continue;
    figures.push_back({label_with_unit(metric_label(named, *info), *info, named.result),
                       figure_text(metric, info->quantity)});
  }
  return figures;
}

std::vector<TextTable> metric_tables(const NamedResult& named) {
  const Result& result = named.result;
  TextTable paired{
      .headings = {{}, {named.names.attacker, Align::right}, {named.names.defender, Align::right}}};
  TextTable single{.headings = {{}, {.align = Align::right}}};

  const std::vector<std::string> chosen = chosen_metrics(named);
  for (const std::string& name : chosen) {
    const bool is_paired = name.starts_with(either_side);
    const auto name_for = [&](Side side) {
      return is_paired ? metric_name(side, name.substr(either_side.size())) : name;
    };
    const std::optional<MetricInfo> info = reported_metric(named.ruleset, name_for(Side::attacker));
    const bool has_a_value = shown_metric(result, name_for(Side::attacker)) != nullptr ||
                             shown_metric(result, name_for(Side::defender)) != nullptr;
    if (!info || (!has_a_value && (is_paired || named.is_battle()))) continue;
    const auto figure = [&](Side side) {
      return figure_text(shown_metric(result, name_for(side)), info->quantity);
    };

    if (!is_paired) {
      single.rows.push_back(
          {label_with_unit(metric_label(named, *info), *info, result), figure(Side::attacker)});
    } else {
      paired.rows.push_back(
          {label_with_unit(label_of(*info), *info, result), figure(Side::attacker), figure(Side::defender)});
    }
  }
  if (never_attacks(result, Side::attacker) || never_attacks(result, Side::defender))
    paired.dash_note = "A side that never attacks has a dash for each figure of an attack.";
  std::vector<TextTable> tables{std::move(paired), std::move(single)};
  if (!chosen.front().starts_with(either_side)) std::ranges::reverse(tables);
  std::erase_if(tables, [](const TextTable& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace battlecalc
