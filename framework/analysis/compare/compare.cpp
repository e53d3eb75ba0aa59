#include "framework/analysis/compare/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/run.hpp"

namespace battlecalc {
namespace {

using Fights = std::span<const NamedFight>;

const Schema& schema_of(const NamedFight& named) { return named.fight.ruleset->schema; }

bool share_a_ruleset(Fights fights) {
  return std::ranges::all_of(
      fights, [&](const NamedFight& named) { return schema_of(named).name == schema_of(fights[0]).name; });
}

bool has_battles(Fights fights) {
  return std::ranges::any_of(fights, [](const NamedFight& named) {
    return fights_battles(*named.fight.ruleset) && !named.fight.scenario.is_duel();
  });
}

/// Each game's own question, then what means the same in any game. Damage and health do only within one.
std::vector<std::string> usual_comparison(Fights fights) {
  std::vector<std::string> names;
  for (const NamedFight& named : fights) names.push_back(schema_of(named).headline_of(named.fight.scenario));
  names.insert(names.end(), {"attacker_win", "defender_win", "draw", "unfinished"});
  if (share_a_ruleset(fights)) {
    std::ranges::move(usual_metrics(schema_of(fights[0]), fights[0].fight.scenario),
                      std::back_inserter(names));
  }
  if (has_battles(fights)) names.insert(names.end(), {"attacker_losses", "defender_losses"});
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
  for (MetricInfo& metric : known) {
    if (metric.quantity == Quantity::duration) metric.unit.clear();  // Each row has its own.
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

/// The entries that make up a side.
Input lineup(Fights fights, Side side) {
  Input input{.column = {fmt::format("{}.units", name_of(side)),
                         capitalised(fmt::format("{} units", name_of(side)))}};
  for (const NamedFight& named : fights) {
    const std::vector<Unit>& entries = named.fight.scenario.sides[side];
    std::vector<std::string> ids;
    std::ranges::transform(entries, std::back_inserter(ids), &Unit::id);
    input.cells.emplace_back(fights_battles(*named.fight.ruleset) ? lineup_in_words(entries)
                                                                  : fmt::format("{}", fmt::join(ids, ", ")));
  }
  return input;
}

/// Whether a side of several entries is of other units in some fight.
bool has_other_units(Fights fights, Side side) {
  const std::vector<Unit>& first = fights[0].fight.scenario.sides[side];
  const bool by_id = schema_of(fights[0]).sides[side].several;
  return std::ranges::any_of(fights, [&](const NamedFight& named) {
    const std::vector<Unit>& other = named.fight.scenario.sides[side];
    const auto is_same = [&](const Unit& a, const Unit& b) {
      return a.id == b.id && (by_id || (a.name == b.name && a.wave == b.wave));
    };
    return (by_id || first.size() > 1 || other.size() > 1) && !std::ranges::equal(first, other, is_same);
  });
}

std::vector<Input> differing_inputs(Fights fights) {
  if (!share_a_ruleset(fights)) return {};
  std::vector<Input> inputs;
  // Two different armies would differ in nearly every stat, so they are told apart by their units alone.
  PerSide<bool> other_units;
  for (const Side side : both_sides) {
    other_units[side] = has_other_units(fights, side);
    if (other_units[side]) inputs.push_back(lineup(fights, side));
  }
  for (std::size_t i = 0; i < fights.size(); ++i) {
    WrittenScenario written = written_scenario(fights[i].fight);
    written.scenario = fights[i].fight.scenario;  // What the gear has made of the stats.
    // Where the sides' names differ, no one of them would do for a label.
    for (const Side side : both_sides) {
      if (written.scenario.sides[side].size() == 1) written.scenario.unit(side).name.clear();
    }
    for (const StatPath& path : all_paths(*fights[i].fight.ruleset, written)) {
      if (path.side && path.kind != StatPath::Kind::tactics && other_units[*path.side]) continue;
      auto input = std::ranges::find(inputs, path.text, [](const Input& known) { return known.column.name; });
      if (input == inputs.end()) input = inputs.insert(input, {stat_column(path), Row(fights.size())});
      input->cells[i] = stat_cell(*path.field, path.find(written));
    }
  }
  std::erase_if(inputs, std::not_fn(differs));
  return inputs;
}

Result run_named(const NamedFight& named, std::span<const MetricInfo> metrics) {
  Settings settings = asking_for(named.fight.settings, metrics);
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
  results.reserve(fights.size());
  for (const NamedFight& named : fights) results.push_back(run_named(named, metrics));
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
