#include "framework/analysis/matrix/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <stdexcept>
#include <utility>

#include "framework/analysis/common/budget.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/matrix/both_orders.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/results/evaluation.hpp"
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

/// Takes out the units for which `is_out`, and warns of them by name.
void leave_out(MatrixRequest& request, const std::predicate<const Entrant&> auto& is_out,
               std::string_view why, std::vector<std::string>& notes) {
  std::vector<std::string> names;
  for (const Side side : both_sides) {
    std::erase_if(request.entrants[side], [&](const Entrant& entrant) {
      const bool out = entrant.is_unit && is_out(entrant);
      if (out && std::ranges::count(names, entrant.name) == 0) names.push_back(entrant.name);
      return out;
    });
  }
  if (!names.empty())
    notes.push_back(as_warning(fmt::format("left out, with {}: {}", why, list_in_words(names, "and"))));
}

/// Units come whole, so some sides are poorer than the rest.
void warn_of_what_is_unspent(const MatrixRequest& request, std::vector<std::string>& notes) {
  constexpr double unfair = 0.1;
  constexpr double fair = 0.05;
  const auto unspent = [](double budget, double cost) {
    return 1 - affordable(budget, cost) * cost / budget;
  };
  std::set<double> costs;
  std::vector<std::string> poorer;
  for (const Side side : both_sides) {
    for (const Entrant& entrant : request.entrants[side]) {
      if (!entrant.is_unit) continue;
      costs.insert(*entrant.cost);
      const double share = unspent(*request.budget, *entrant.cost);
      const std::string words = fmt::format("{:.0f}% for {}", 100 * share, entrant.name);
      if (share > unfair && std::ranges::count(poorer, words) == 0) poorer.push_back(words);
    }
  }
  if (poorer.empty()) return;
  const double dearest = *costs.rbegin();
  double count = affordable(*request.budget, dearest);
  while (std::ranges::any_of(costs, [&](double cost) { return unspent(count * dearest, cost) > fair; }))
    ++count;
  notes.push_back(
      as_warning(fmt::format("rounding down to whole units leaves some of the budget unspent: {}. A budget "
                             "of {} leaves no more than 5%",
                             list_in_words(poorer, "and"), format_number(count * dearest))));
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
  leave_out(request, std::not_fn(is_priced), "no cost", notes);
  leave_out(
      request, [&](const Entrant& entrant) { return affordable(budget, *entrant.cost) < 1; },
      "a cost above the budget", notes);
  for (const Side side : both_sides) {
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
  warn_of_what_is_unspent(request, notes);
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

Settings matrix_settings(const Fight& fight, const MatrixRequest& request, std::vector<MetricInfo> metrics,
                         std::int64_t rows) {
  if (request.both_orders) {
    for (const MetricInfo& metric : std::vector(metrics)) metrics.push_back({.name = mirrored_name(metric)});
  }
  Settings settings = asking_for(fight.settings, metrics);
  settings.fights = fights_that_share(rows * (request.both_orders ? 2 : 1) * (request.spares_trials ? 2 : 1),
                                      fight.settings);
  return settings;
}

/// A first few trials show how even the matchup is. It then gets as many as make its win chances as sure as
/// `most` would make those of an even one.
Figures play_sparingly(const std::invocable<const Settings&> auto& play, Settings settings,
                       std::int64_t most) {
  constexpr std::int64_t first_trials = 200;
  settings.trials = std::min(first_trials, most);
  Figures figures = play(settings);
  if (figures.method != Method::simulate) return figures;
  double variance = 0;
  for (const Side side : both_sides) {
    const Interval likely = wilson_interval(figures.outcomes[win_of(side)], first_trials);
    const double chance = std::clamp(0.5, likely.low, likely.high);
    variance = std::max(variance, chance * (1 - chance));
  }
  const std::int64_t needed = std::llround(4 * variance * static_cast<double>(most));
  if (needed <= settings.trials) return figures;
  settings.trials = needed;
  return play(settings);
}

}  // namespace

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
    const auto play_with = [&](const Settings& chosen) {
      return play_one(attackers[places.attacker], defenders[places.defender], chosen);
    };
    return request_.spares_trials ? play_sparingly(play_with, settings, most_trials()) : play_with(settings);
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
  request_.run_rows(request_.shard.of(rows_), matrix_settings(fight_, request_, metrics_, rows_), work, take);

  if (request_.shard.count == 1) found.require_an_answer();
  std::vector<std::string> notes = notes_;
  std::ranges::move(found.notes(fight_.settings), std::back_inserter(notes));
  if (request_.spares_trials && found.has_sampled()) {
    notes.push_back(fmt::format("An even matchup had {} trials, and a one-sided one fewer.",
                                fmt::group_digits(most_trials())));
  }
  if (sink != nullptr) sink->end(notes);
  return notes;
}

std::int64_t Matchups::most_trials() const {
  constexpr std::int64_t over_all_matchups = 250'000;
  constexpr std::int64_t for_an_error_of_a_point = 2'500;
  const std::int64_t given = fight_.settings.trials;
  return request_.spares_trials
             ? std::min(given, std::max(for_an_error_of_a_point, over_all_matchups / rows_))
             : given;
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
                    .tactics = fight_.scenario.tactics,
                    .plays_best = fight_.scenario.plays_best,
                    .goal = fight_.scenario.goal};
  try {
    return request_.both_orders
               ? work_out_both_orders(*fight_.ruleset, std::move(scenario), settings, metrics_)
               : work_out(*fight_.ruleset, scenario, settings, metrics_);
  } catch (const std::out_of_range& lack) {
    // A unit fights without a cell that has a mistake, and this is the one opponent for which it matters.
    return {.metrics = std::vector<Figures::Figure>(metrics_.size()), .problem = lack.what()};
  }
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
