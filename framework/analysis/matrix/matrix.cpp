#include "framework/analysis/matrix/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "framework/analysis/common/budget.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/matrix/both_orders.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

std::int64_t count_matchups(const MatrixRequest& request) {
  for (const Side side : both_sides) {
    if (request.entrants[side].empty())
      throw BadInput(fmt::format("there is no unit to be the {}", name_of(side)));
  }
  return count_rows(std::array<std::int64_t, 2>{std::ssize(request.entrants.attacker),
                                                std::ssize(request.entrants.defender)},
                    request.max_rows);
}

std::vector<MetricInfo> matrix_metrics(const Fight& fight, const MatrixRequest& request) {
  const Ruleset& ruleset = *fight.ruleset;
  const std::vector<MetricInfo> known = labelled_metrics(ruleset);
  const auto unreadable = [&](const MetricInfo& metric) {
    return request.both_orders && !reads_from_either_seat(metric);
  };
  std::vector<std::string> names = request.metrics;
  if (names.empty()) {
    names = usual_metrics(ruleset.schema, {.sides = {request.entrants.attacker.front().units}});
    if (request.budget) names = {"attacker_win"};
    std::erase_if(names, [&](const std::string& name) { return unreadable(find_metric(known, name)); });
  }
  if (!request.rank.empty() && fold_name(request.rank) != worth_for_cost &&
      !ranks_by_fair_cost(ruleset, request)) {
    names.insert(names.begin(), find_metric(known, request.rank).name);
  }
  std::vector<MetricInfo> metrics = find_metrics(known, names);
  if (const auto metric = std::ranges::find_if(metrics, unreadable); metric != metrics.end()) {
    throw BadInput(metric->name + " is about the attacker's seat alone, so it has no mean over both orders");
  }
  return metrics;
}

/// Each of a roster's units in as many as the budget buys. Those of which it buys none are left out.
MatrixRequest with_budget_spent(MatrixRequest request, const Ruleset& ruleset,
                                std::vector<std::string>& notes) {
  if (!request.budget) return request;
  const double budget = *request.budget;
  const auto is_priced = [](const Entrant& entrant) { return entrant.cost > 0; };
  if (std::ranges::none_of(request.entrants.attacker, is_priced) &&
      std::ranges::none_of(request.entrants.defender, is_priced))
    throw BadInput("a budget needs a roster whose units have a 'cost'");
  std::vector<std::string> left_out;
  for (const Side side : both_sides) {
    std::erase_if(request.entrants[side], [&](const Entrant& entrant) {
      const bool out = entrant.is_unit && (!is_priced(entrant) || affordable(budget, *entrant.cost) < 1);
      if (out && std::ranges::count(left_out, entrant.name) == 0) left_out.push_back(entrant.name);
      return out;
    });
    if (request.entrants[side].empty())
      throw BadInput(fmt::format("a budget of {} buys no unit", format_number(budget)));
    for (Entrant& entrant : request.entrants[side]) {
      if (!entrant.is_unit || !entrant.problem.empty()) continue;
      require_room_for_an_army(ruleset, side);
      const double count = affordable(budget, *entrant.cost);
      if (count > max_side_units) {
        throw Refusal(fmt::format("a budget of {} buys {} of {}, and the limit for a side is {}",
                                  format_number(budget), format_number(count), in_quotes(entrant.name),
                                  max_side_units));
      }
      entrant.bought = static_cast<int>(count);
      add_units(entrant.units, ruleset, std::exchange(entrant.units, {}).front(), entrant.bought);
    }
  }
  if (!left_out.empty())
    notes.push_back(
        fmt::format("Left out, with no cost or one above the budget: {}.", list_in_words(left_out, "and")));
  return request;
}

void require_either_seat(const Ruleset& ruleset, const MatrixRequest& request) {
  for (const Side side : both_sides) {
    for (const Entrant& entrant : request.entrants[side]) {
      if (entrant.units.size() < 2) continue;
      if (entrant.units.back().wave > 0)
        throw BadInput("the sides cannot change places: only the defender comes in waves");
      if (fights_battles(ruleset) || ruleset.schema.sides[opponent(side)].several) continue;
      throw BadInput(
          fmt::format("the sides cannot change places: the {} is one unit", name_of(opponent(side))));
    }
  }
}

Settings matrix_settings(const Fight& fight, const MatrixRequest& request, std::vector<MetricInfo> metrics) {
  if (request.both_orders) {
    for (const MetricInfo& metric : std::vector(metrics)) metrics.push_back({.name = mirrored_name(metric)});
  }
  const Settings settings = asking_for(fight.settings, metrics);
  const PerSide<SideSchema>& sides = fight.ruleset->schema.sides;
  const bool armies = request.budget || (sides.attacker.several && sides.defender.several);
  return armies ? settings_for_armies(settings) : settings;
}

}  // namespace

Settings settings_for_armies(Settings settings) {
  constexpr double effort_for_armies = 0.02;
  if (settings.method == Method::automatic) settings.effort = std::min(settings.effort, effort_for_armies);
  return settings;
}

Matchups::Matchups(const Fight& fight, MatrixRequest request)
    : fight_(fight),
      request_(with_budget_spent(std::move(request), *fight.ruleset, notes_)),
      rows_(count_matchups(request_)),
      metrics_(matrix_metrics(fight, request_)) {
  if (request_.both_orders) require_either_seat(*fight.ruleset, request_);
  const Entrant& attacker = request_.entrants.attacker.front();
  const Entrant& defender = request_.entrants.defender.front();
  if (attacker.problem.empty() && defender.problem.empty())
    add_duration_unit(metrics_, *fight.ruleset,
                      {.sides = {attacker.units, defender.units}, .rules = fight.scenario.rules});
}

std::vector<std::string> Matchups::play(RowSink* sink, const Observer& observe) const {
  std::vector<Column> columns{{"attacker", "Attacker"}, {"defender", "Defender"}};
  add_figure_columns(columns, metrics_);
  if (sink != nullptr) sink->begin(title(), columns);

  const std::vector<Entrant>& attackers = request_.entrants.attacker;
  const std::vector<Entrant>& defenders = request_.entrants.defender;
  const auto work = [&](std::int64_t row, const Settings& settings) {
    const PerSide<std::size_t> places = places_of(row);
    return play_one(attackers[places.attacker], defenders[places.defender], settings);
  };
  FigureNotes found;
  Row cells;
  const auto take = [&](std::int64_t row, const Figures& figures) {
    const PerSide<std::size_t> places = places_of(row);
    cells.assign({attackers[places.attacker].name, defenders[places.defender].name});
    found.add(figures, cells);
    if (observe) observe(places, figures);
    if (sink == nullptr) return;
    add_figures(cells, figures);
    sink->add(cells);
  };
  request_.run_rows(request_.shard.of(rows_), matrix_settings(fight_, request_, metrics_), work, take);

  if (request_.shard.count == 1) found.require_an_answer();
  std::vector<std::string> notes = notes_;
  std::ranges::move(found.notes(fight_.settings), std::back_inserter(notes));
  if (sink != nullptr) sink->end(notes);
  return notes;
}

PerSide<std::size_t> Matchups::places_of(std::int64_t row) const {
  const std::size_t defenders = request_.entrants.defender.size();
  return {static_cast<std::size_t>(row) / defenders, static_cast<std::size_t>(row) % defenders};
}

Figures Matchups::play_one(const Entrant& attacker, const Entrant& defender, const Settings& settings) const {
  if (const std::string& problem = attacker.problem.empty() ? defender.problem : attacker.problem;
      !problem.empty()) {
    return {.metrics = std::vector<Figures::Figure>(metrics_.size()), .problem = problem};
  }
  Scenario scenario{.sides = {attacker.units, defender.units},
                    .rules = fight_.scenario.rules,
                    .tactics = fight_.scenario.tactics};
  return request_.both_orders ? work_out_both_orders(*fight_.ruleset, std::move(scenario), settings, metrics_)
                              : work_out(*fight_.ruleset, scenario, settings, metrics_);
}

std::string Matchups::title() const {
  const auto words = [&](Side side) {
    const std::vector<Entrant>& entrants = request_.entrants[side];
    return entrants.size() == 1 ? entrants.front().name
                                : fmt::format("{} {}s", entrants.size(), name_of(side));
  };
  return fmt::format("{} v {}{}", words(Side::attacker), words(Side::defender), terms_in_words(request_));
}

std::string terms_in_words(const MatrixRequest& request) {
  return fmt::format("{}{}", request.budget ? ", with " + format_number(*request.budget) + " to spend" : "",
                     request.both_orders ? ", in both orders" : "");
}

bool ranks_by_fair_cost(const Ruleset& ruleset, const MatrixRequest& request) {
  const auto is_own = [](const OwnMetric& metric) { return metric.info.name == fair_cost; };
  return fold_name(request.rank) == fair_cost && std::ranges::none_of(ruleset.metrics, is_own);
}

void matrix(const Fight& fight, const MatrixRequest& request, RowSink& matchups) {
  Matchups{fight, request}.play(&matchups, {});
}

}  // namespace battlecalc
