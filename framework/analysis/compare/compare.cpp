#include "framework/analysis/compare/compare.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/analysis/common/distinct_names.hpp"
#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/stat_cells.hpp"
#include "framework/engine/run.hpp"

namespace battlecalc {
namespace {

using Fights = std::span<const NamedFight>;

const Schema& schema_of(const NamedFight& named) { return named.fight.ruleset->schema; }

bool share_a_ruleset(Fights fights) {
  return std::ranges::all_of(
      fights, [&](const NamedFight& named) { return schema_of(named).name == schema_of(fights[0]).name; });
}

/// Each game's own question, then what means the same in any game. Damage and health do only within one.
std::vector<std::string> usual_comparison(Fights fights) {
  std::vector<std::string> names;
  for (const NamedFight& named : fights) names.push_back(schema_of(named).headline);
  names.insert(names.end(), {"attacker_win", "defender_win", "draw", "unfinished"});
  if (share_a_ruleset(fights)) {
    std::ranges::move(usual_metrics(schema_of(fights[0])), std::back_inserter(names));
  }
  names.insert(names.end(), {"duration", "attacker_attacks_to_win", "defender_attacks_to_win",
                             "attacker_attacks_to_kill", "defender_attacks_to_kill"});
  if (share_a_ruleset(fights)) {
    names.insert(names.end(), {"attacker_damage_per_attack", "defender_damage_per_attack",
                               "attacker_damage_taken", "attacker_health_left"});
  }
  return names;
}

std::vector<MetricInfo> compared_metrics(Fights fights, const std::vector<std::string>& names) {
  std::vector<MetricInfo> known;
  for (const NamedFight& named : fights) {
    std::ranges::move(labelled_metrics(*named.fight.ruleset, named.fight.scenario),
                      std::back_inserter(known));
  }
  return find_metrics(known, names.empty() ? usual_comparison(fights) : names);
}

/// A stat or rule, and its value in each fight.
struct Input {
  Column column;
  std::vector<Cell> cells;
};

bool differs(const Input& input) {
  return std::ranges::adjacent_find(input.cells, std::not_equal_to{}) != input.cells.end();
}

/// The roster entries that make up a side.
Input lineup(Fights fights, Side side) {
  const std::string path = fmt::format("{}.units", name_of(side));
  Input input{.column = {path, path}};
  for (const NamedFight& named : fights) {
    std::vector<std::string> ids;
    std::ranges::transform(named.fight.scenario.sides[side], std::back_inserter(ids), &Unit::id);
    input.cells.emplace_back(fmt::format("{}", fmt::join(ids, ", ")));
  }
  return input;
}

std::vector<Input> differing_inputs(Fights fights) {
  if (!share_a_ruleset(fights)) return {};
  std::vector<Input> inputs;
  // Two different armies would differ in nearly every stat, so they are told apart by their units alone.
  PerSide<bool> other_units;
  for (const Side side : both_sides) {
    const Input units = lineup(fights, side);
    other_units[side] = schema_of(fights[0]).sides[side].several && differs(units);
    if (other_units[side]) inputs.push_back(units);
  }
  for (std::size_t i = 0; i < fights.size(); ++i) {
    const Scenario& scenario = fights[i].fight.scenario;
    for (const StatPath& path : all_paths(schema_of(fights[i]), scenario)) {
      if (path.side && other_units[*path.side]) continue;
      auto input = std::ranges::find(inputs, path.text, [](const Input& known) { return known.column.name; });
      if (input == inputs.end()) input = inputs.insert(input, {stat_column(path), Row(fights.size())});
      input->cells[i] = stat_cell(*path.field, path.find(scenario));
    }
  }
  std::erase_if(inputs, std::not_fn(differs));
  return inputs;
}

Result run_named(const NamedFight& named) {
  Settings settings = named.fight.settings;
  settings.distributions = false;
  try {
    return run(*named.fight.ruleset, named.fight.scenario, settings);
  } catch (const Refusal& refusal) {
    throw Refusal(named.name + ": " + refusal.what());
  } catch (const BadInput& error) {
    throw BadInput(named.name + ": " + error.what());
  }
}

}  // namespace

Table compare(Fights fights, const std::vector<std::string>& metric_names) {
  if (fights.size() < 2) throw BadInput("a comparison needs two scenarios or more");
  const std::vector<MetricInfo> metrics = compared_metrics(fights, metric_names);
  const std::vector<Input> inputs = differing_inputs(fights);
  Table table{.title = fmt::format("Scenarios side by side, with changes from {}", fights[0].name),
              .columns = {{"scenario", "Scenario"}, {"ruleset", "Ruleset"}, {"duration_unit", "Length in"}}};
  for (const Input& input : inputs) table.columns.push_back(input.column);
  add_change_columns(table.columns, metrics);
  add_figure_columns(table.columns, metrics);

  std::vector<Result> results;
  std::ranges::transform(fights, std::back_inserter(results), run_named);
  const Figures first = figures_of(results[0], metrics);
  const auto has_first_unit = [&](const Result& result) {
    return result.duration_unit == results[0].duration_unit;
  };
  if (!std::ranges::all_of(results, has_first_unit)) {
    table.notes.emplace_back("Lengths in different units are not compared; attacks are the common measure.");
  }

  DistinctNames distinct;
  for (std::size_t i = 0; i < fights.size(); ++i) {
    const Result& result = results[i];
    const Figures figures = figures_of(result, metrics);
    const std::string name = distinct(fights[i].name);
    Row& row = table.rows.emplace_back(Row{name, schema_of(fights[i]).name, result.duration_unit});
    for (const Input& input : inputs) row.push_back(input.cells[i]);
    for (std::size_t m = 0; m < metrics.size(); ++m) {
      const bool comparable = i > 0 && (metrics[m].quantity != Quantity::duration || has_first_unit(result));
      row.push_back(comparable ? cell_of(change(first.metrics[m], figures.metrics[m])) : Cell{});
    }
    add_figures(row, figures);
    if (result.method == Method::simulate) {
      table.notes.push_back(
          fmt::format("{}: sampled {} times with seed {}.", name, result.trials, result.seed));
    }
    for (const std::string& warning : result.warnings)
      table.notes.push_back(fmt::format("{}: {}", name, warning));
  }
  return table;
}

}  // namespace battlecalc
