#pragma once

#include <string>
#include <vector>

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::play {

/// The metric of this name, or `attacker_score` for none. Throws BadInput if the ruleset has no such metric,
/// or if that does not say which way is better.
MetricInfo find_goal(const Ruleset& ruleset, const std::string& name);

/// What best play is for. It turns each ending into a *worth*, which the attacker wants high and the defender
/// low, and whose mean is the metric or its negative.
class Goal {
 public:
  /// Throws BadInput for a metric that is no mean over the ways that fights end.
  Goal(const Ruleset& ruleset, const Scenario& scenario);

  double worth_of(const Ending& ending) const;
  /// The metric, from a mean of worths.
  double shown(double worth) const { return sign_ * worth + 0.0; }
  const MetricInfo& metric() const { return metric_; }
  /// The same for people who take a side. With no goal given, each side has its own score. Here a worth is
  /// the side's own, which is the negative of the attacker's for the defender.
  double seen_by(Side side, double worth) const;
  MetricInfo metric_for(Side side) const;
  std::string in_words(double value) const;
  /// Whether the outcome alone settles an ending's worth.
  bool rests_on_outcome() const;

 private:
  MetricInfo metric_;
  bool is_given_;
  double sign_;
  std::vector<double> weights_;  ///< Of each figure of an ending.
};

}  // namespace battlecalc::play
