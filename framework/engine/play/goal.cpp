#include "framework/engine/play/goal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <span>

#include "framework/battle/rules/rules.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc::play {
namespace {

/// The figures of an ending are first the chance of each outcome, then these, and then its measures.
constexpr std::array amount_names{"attacker_health_left", "defender_health_left", "attacker_losses",
                                  "defender_losses", "waves_cleared"};
constexpr std::size_t outcome_figures = all_outcomes.size();

/// Works a metric out from the means of an ending's figures, and from nothing else.
class GoalProbe {
 public:
  GoalProbe(const Ruleset& ruleset, const Scenario& scenario, const std::string& goal)
      : ruleset_(ruleset), scenario_(scenario), goal_(goal) {
    for (const Outcome outcome : all_outcomes) names_.emplace_back(name_of(outcome));
    names_.insert(names_.end(), amount_names.begin(), amount_names.end());
    const auto rules = combat_of(ruleset);
    for (const battle::Measure& measure : rules->measures) names_.push_back(measure.name);
  }

  std::size_t figures() const { return names_.size(); }

  /// NaN if it needs more than those.
  double at(std::span<const double> figures) const {
    Metrics metrics;
    for (std::size_t index = 0; index < names_.size(); ++index) metrics.add({names_[index], figures[index]});
    const auto chance_of = [&](Outcome outcome) { return figures[static_cast<std::size_t>(outcome)]; };
    for (const Side side : both_sides) {
      const double stands = chance_of(win_of(side)) + chance_of(Outcome::unfinished);
      metrics.add({metric_name(side, "survival"), stands});
      metrics.add(
          {metric_name(side, "score"), (stands + chance_of(win_of(side)) + chance_of(Outcome::draw)) / 2});
    }
    if (scenario_.goal.empty()) return *metrics[goal_];
    for (const OwnMetric& own : ruleset_.metrics) {
      Metric metric{own.info.name};
      if (own.changed_rules.empty())
        metric.value = own.compute ? own.compute({ruleset_, scenario_, metrics}) : metrics[own.same_as];
      metrics.set(metric);
    }
    return metrics[goal_].value_or(NAN);
  }

 private:
  const Ruleset& ruleset_;
  const Scenario& scenario_;
  const std::string& goal_;
  std::vector<std::string> names_;
};

/// A mean over endings is linear in their figures, so a few probes give its weights. A few more, far apart,
/// find out a metric that is not. Then there are none.
std::vector<double> weights_by(const GoalProbe& probe) {
  std::vector<double> weights(probe.figures());
  std::vector<double> figures;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    figures.assign(weights.size(), 0);
    figures[index] = 1;
    if (index >= outcome_figures) figures.front() = 1;
    weights[index] = probe.at(figures) - (index >= outcome_figures ? weights.front() : 0);
  }
  for (const double size : {0.3, 7.0, 1e5}) {
    figures = {0.1, 0.2, 0.3, 0.4};
    if (size > 1) std::ranges::reverse(figures);
    while (figures.size() < weights.size()) figures.push_back(size * std::sqrt(figures.size()));
    const double expected = std::inner_product(weights.begin(), weights.end(), figures.begin(), 0.0);
    if (!(std::abs(probe.at(figures) - expected) <= 1e-9 * (size + std::abs(expected)))) return {};
  }
  return weights;
}

}  // namespace

MetricInfo find_goal(const Ruleset& ruleset, const std::string& name) {
  if (name.empty()) return *std::ranges::find(standard_metrics(), "attacker_score", &MetricInfo::name);
  std::vector<std::string> names;
  for (const MetricInfo& metric : all_metrics(ruleset)) {
    names.push_back(metric.name);
    if (metric.name != fold_name(name)) continue;
    if (metric.better != Better::neither) return metric;
    throw BadInput(fmt::format(
        "the goal {} is better neither high nor low; a ruleset's own metric says which with 'better: higher'",
        in_quotes(metric.name)));
  }
  throw BadInput(
      fmt::format("unknown metric {} for the goal{}", in_quotes(name), did_you_mean(fold_name(name), names)));
}

Goal::Goal(const Ruleset& ruleset, const Scenario& scenario)
    : metric_(find_goal(ruleset, scenario.goal)),
      is_given_(!scenario.goal.empty()),
      sign_((metric_.better == Better::higher) != metric_.name.starts_with("defender_") ? 1 : -1),
      weights_(weights_by({ruleset, scenario, metric_.name})) {
  if (!weights_.empty()) return;
  throw BadInput(fmt::format(
      "the goal {} is no mean over the ways that fights end; play for a chance, a score, health left, "
      "losses, an 'at_end' metric, or a weighted sum of those",
      in_quotes(metric_.name)));
}

double Goal::worth_of(const Ending& ending) const {
  const bool is_cleared = ending.outcome == Outcome::attacker_win || ending.outcome == Outcome::draw;
  const std::array amounts{ending.health_left.attacker, ending.health_left.defender, ending.losses.attacker,
                           ending.losses.defender, ending.waves_cleared.value_or(is_cleared ? 1 : 0)};
  double total = weights_[static_cast<std::size_t>(ending.outcome)];
  std::size_t index = outcome_figures;
  for (const std::span<const double> figures : {std::span<const double>{amounts}, {ending.measures}}) {
    for (const double figure : figures) {
      if (const double weight = weights_.at(index++); weight != 0) total += weight * figure;
    }
  }
  if (!std::isfinite(total))
    throw BadInput(
        fmt::format("the goal {} has no value in one way that the fight can end", in_quotes(metric_.name)));
  return sign_ * total;
}

double Goal::seen_by(Side side, double worth) const {
  if (side == Side::attacker) return shown(worth);
  return is_given_ ? shown(-worth) : 1 + worth;
}

MetricInfo Goal::metric_for(Side side) const {
  return is_given_ ? metric_
                   : *std::ranges::find(standard_metrics(), metric_name(side, "score"), &MetricInfo::name);
}

std::string Goal::in_words(double value) const {
  // The bounds' own width is no part of the answer.
  constexpr double noise = 1e-11;
  if (std::abs(value - std::round(value)) < noise) value = std::round(value) + 0.0;
  return metric_.quantity == Quantity::chance ? format_chance(value) : format_number(value);
}

bool Goal::rests_on_outcome() const {
  return std::ranges::all_of(std::span{weights_}.subspan(outcome_figures), std::logical_not{});
}

}  // namespace battlecalc::play
