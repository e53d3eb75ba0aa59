#include "framework/analysis/solve/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/analysis/solve/boundary.hpp"
#include "framework/analysis/solve/search_range.hpp"
#include "framework/analysis/solve/target.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// One search, with every value that it has tried.
class Solver {
 public:
  Solver(const Fight& fight, const SolveRequest& request)
      : fight_(fight),
        written_(written_scenario(fight)),
        path_(resolve_path(*fight.ruleset, written_, request.path)),
        target_(read_target(labelled_metrics(*fight.ruleset, fight.scenario), request.target)),
        settings_(asking_for(fight.settings, metrics())),
        own_(path_.find(written_)),
        range_(search_range(path_, own_number(), request.range)),
        own_figures_(work_out_at(std::nullopt, settings_)) {}

  Solution solve() {
    const auto boundary =
        find_boundary(range_.grid, [this](std::int64_t place) { return probe(place); }, less_should_help());
    Solution solution{.path = path_.text, .target = target_.text()};
    Table& table = solution.evidence;
    table.columns = {{"case", "Case"}, stat_column(path_), {"meets_target", "Meets it"}};
    add_figure_columns(table.columns, metrics());
    if (boundary) {
      report_boundary(*boundary, solution);
    } else {
      report_miss(table);
    }
    table.rows.push_back(row_of("as it is", own_, own_figures_));
    return solution;
  }

 private:
  std::span<const MetricInfo> metrics() const { return {&target_.metric, 1}; }

  /// More of a stat helps its owner.
  bool less_should_help() const {
    const bool helps_attacker = attacker_wants_more(target_.metric) == target_.at_least;
    return helps_attacker == (path_.side == Side::defender);
  }

  bool reaches_target(const Figures& figures) const {
    const std::optional<double> value = figures.metrics.front().value;
    return value && target_.met_by(*value);
  }

  Figures work_out_at(std::optional<double> value, Settings settings) const {
    if (settings.should_stop && settings.should_stop()) throw Interrupted{};
    settings.distributions = false;
    const auto change = [&](WrittenScenario& scenario) {
      if (value) path_.set(scenario, *value);
    };
    return work_out(*fight_.ruleset, written_, change, settings, metrics());
  }

  const Figures& figures_at(std::int64_t place) {
    if (const auto known = tried_.find(place); known != tried_.end()) return known->second;
    Settings settings = settings_;
    if (place > range_.far && own_figures_.method == Method::exact) {
      settings.method = Method::exact;
      settings.effort /= 10;
    }
    return tried_[place] = work_out_at(range_.values[place], settings);
  }

  Probe probe(std::int64_t place) {
    using enum Probe::Verdict;
    // Sampling has no cheap refusal, so a sampled search goes only so far.
    constexpr double sampled_reach = 16;
    const bool far = place > range_.far;
    if (far && own_figures_.method != Method::exact &&
        range_.values[place] > sampled_reach * range_.values[range_.far]) {
      return {too_far};
    }
    const Figures& figures = figures_at(place);
    if (!figures.method) return {far && figures.refused ? too_far : no_answer};
    const std::optional<double> value = figures.metrics.front().value;
    if (!value) return {undefined};
    return {reaches_target(figures) ? meets : misses, target_.margin(*value)};
  }

  /// Dice that are a plain number count as it.
  double own_number() const {
    if (!own_) return 0;
    return path_.field->type == Type::dice ? parse_number(own_->text).value_or(0) : own_->number;
  }

  std::string words_at(std::int64_t place) const { return write_value(*path_.field, range_.values[place]); }

  Row row_of(const std::string& name, const std::optional<Value>& value, const Figures& figures) const {
    Row row{name, stat_cell(*path_.field, value), reaches_target(figures) ? "yes" : "no"};
    add_figures(row, figures);
    return row;
  }

  Row row_at(const std::string& name, std::int64_t place) const {
    return row_of(name, range_.values[place], tried_.at(place));
  }

  void report_boundary(const Boundary& boundary, Solution& solution) const {
    Table& table = solution.evidence;
    solution.greatest = boundary.greatest;
    solution.value = range_.values[boundary.inside];
    const std::string_view end = boundary.greatest ? "greatest" : "least";
    table.title =
        fmt::format("{} must be at {} {} for {}.", path_.label, boundary.greatest ? "most" : "least",
                    words_at(boundary.inside), target_.words());
    table.rows.push_back(row_at("answer", boundary.inside));
    if (boundary.outside) {
      solution.neighbour = range_.values[*boundary.outside];
      table.rows.push_back(row_at("neighbour", *boundary.outside));
    } else {
      table.notes.push_back(fmt::format("That is the {} value in the range that was searched.", end));
    }
    const bool own_is_beyond =
        own_ && (boundary.greatest ? own_number() > solution.value : own_number() < solution.value);
    if (boundary.outside && own_is_beyond && reaches_target(own_figures_)) {
      table.notes.emplace_back(
          "Values beyond the neighbour meet the target again, as the scenario's own does.");
    }
    if (tried_.at(boundary.inside).method == Method::simulate) {
      table.notes.push_back(
          fmt::format("Sampled with seed {}: the true answer may be any value whose {} is within about two "
                      "standard errors.",
                      fight_.settings.seed, metric_phrase(target_.metric, side_of(target_.metric))));
    }
  }

  void report_miss(Table& table) const {
    FigureNotes notes;
    std::optional<std::int64_t> nearest;
    std::int64_t highest = 0;
    const auto margin_at = [&](std::int64_t place) {
      return target_.margin(*tried_.at(place).metrics.front().value);
    };
    for (const auto& [place, figures] : tried_) {
      if (figures.refused && place > range_.far) continue;
      notes.add({.method = figures.method, .problem = figures.problem, .refused = figures.refused},
                Row{words_at(place)});
      highest = place;
      if (figures.metrics.front().value && (!nearest || margin_at(place) > margin_at(*nearest)))
        nearest = place;
    }
    notes.require_an_answer();
    table.title = fmt::format("No value of {} from {} to {} allows {}.", path_.label, words_at(0),
                              words_at(highest), target_.words());
    table.notes = notes.notes(fight_.settings);
    if (nearest) {
      table.rows.push_back(row_at("nearest", *nearest));
    } else {
      table.notes.push_back(target_.metric.label + " is undefined for every value that was tried.");
    }
  }

  const Fight& fight_;
  WrittenScenario written_;
  StatPath path_;
  Target target_;
  Settings settings_;
  std::optional<Value> own_;  ///< Empty for an optional stat that was left out.
  SearchRange range_;
  Figures own_figures_;
  std::map<std::int64_t, Figures> tried_;
};

}  // namespace

Solution solve(const Fight& fight, const SolveRequest& request) { return Solver{fight, request}.solve(); }

}  // namespace battlecalc
