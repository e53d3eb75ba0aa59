#include "framework/analysis/matrix/matchups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/matrix/both_orders.hpp"
#include "framework/document/names.hpp"

namespace battlecalc {
namespace {

std::int64_t count_matchups(const MatrixRequest& request) {
  for (const Side side : both_sides) {
    if (request.entrants[side].empty())
      throw BadInput(fmt::format("there is no unit to be the {}", name_of(side)));
  }
  return count_rows(std::array{std::ssize(request.entrants.attacker), std::ssize(request.entrants.defender)},
                    request.max_rows);
}

std::vector<MetricInfo> matrix_metrics(const Ruleset& ruleset, const MatrixRequest& request) {
  const std::vector<MetricInfo> known = labelled_metrics(ruleset);
  const auto unreadable = [&](const MetricInfo& metric) {
    return request.both_orders && !reads_from_either_seat(metric);
  };
  std::vector<std::string> names = request.metrics;
  if (names.empty()) {
    names = usual_metrics(ruleset.schema);
    std::erase_if(names, [&](const std::string& name) { return unreadable(find_metric(known, name)); });
  }
  if (!request.rank.empty() && fold_name(request.rank) != worth_for_cost) {
    names.insert(names.begin(), find_metric(known, request.rank).name);
  }
  std::vector<MetricInfo> metrics = find_metrics(known, names);
  if (const auto metric = std::ranges::find_if(metrics, unreadable); metric != metrics.end()) {
    throw BadInput(metric->name + " is about the attacker's seat alone, so it has no mean over both orders");
  }
  return metrics;
}

/// Armies make a few matchups far costlier than the rest, so `auto` turns to sampling sooner for them.
Settings matrix_settings(const Fight& fight) {
  constexpr double effort_for_armies = 0.02;
  Settings settings = fight.settings;
  const PerSide<SideSchema>& sides = fight.ruleset->schema.sides;
  if (settings.method == Method::automatic && sides.attacker.several && sides.defender.several) {
    settings.effort = std::min(settings.effort, effort_for_armies);
  }
  return settings;
}

}  // namespace

Matchups::Matchups(const Fight& fight, const MatrixRequest& request)
    : fight_(fight),
      request_(request),
      rows_(count_matchups(request)),
      metrics_(matrix_metrics(*fight.ruleset, request)) {
  const auto is_several = [](const Entrant& entrant) { return entrant.units.size() > 1; };
  for (const Side side : both_sides) {
    const bool fits_other_seat = fight.ruleset->schema.sides[opponent(side)].several ||
                                 std::ranges::none_of(request.entrants[side], is_several);
    if (request.both_orders && !fits_other_seat) {
      throw BadInput(
          fmt::format("the sides cannot change places: the {} is one unit", name_of(opponent(side))));
    }
  }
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
  FigureNotes tally;
  Row cells;
  const auto take = [&](std::int64_t row, const Figures& figures) {
    const PerSide<std::size_t> places = places_of(row);
    cells.assign({attackers[places.attacker].name, defenders[places.defender].name});
    tally.add(figures, cells);
    if (observe) observe(places, figures);
    if (sink == nullptr) return;
    add_figures(cells, figures);
    sink->add(cells);
  };
  for_each_row(request_.shard.of(rows_), matrix_settings(fight_), work, take);

  if (request_.shard.count == 1) tally.require_an_answer();
  std::vector<std::string> notes = tally.notes(fight_.settings);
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
  Scenario scenario{.sides = {attacker.units, defender.units}, .rules = fight_.scenario.rules};
  return request_.both_orders ? work_out_both_orders(*fight_.ruleset, std::move(scenario), settings, metrics_)
                              : work_out(*fight_.ruleset, scenario, settings, metrics_);
}

std::string Matchups::title() const {
  const auto words = [&](Side side) {
    const std::vector<Entrant>& entrants = request_.entrants[side];
    return entrants.size() == 1 ? entrants.front().name
                                : fmt::format("{} {}s", entrants.size(), name_of(side));
  };
  return fmt::format("{} v {}{}", words(Side::attacker), words(Side::defender),
                     request_.both_orders ? ", in both orders" : "");
}

void matrix(const Fight& fight, const MatrixRequest& request, RowSink& matchups) {
  Matchups{fight, request}.play(&matchups, {});
}

}  // namespace battlecalc
