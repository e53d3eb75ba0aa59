#include "framework/analysis/common/score.hpp"

#include "framework/analysis/common/metric_choice.hpp"

namespace battlecalc {

double score_of(const PerOutcome<double>& outcomes, Side side) {
  return outcomes[win_of(side)] + (outcomes[Outcome::draw] + outcomes[Outcome::unfinished]) / 2;
}

bool is_a_win_chance(const MetricInfo& metric) {
  return side_of(metric) && metric.name == name_of(win_of(*side_of(metric)));
}

bool is_mean_over_wins(const MetricInfo& metric) {
  return side_of(metric) && (metric.name.ends_with("_on_win") || metric.name.ends_with("_to_win"));
}

bool is_flattered_by_losing(const MetricInfo& metric, bool wants_less, Side side) {
  if (side_of(metric).value_or(side) != side) return false;
  if (is_mean_over_wins(metric)) return true;
  const bool cannot_fall = side_of(metric) && metric.name.ends_with("_to_kill");
  return wants_less && !cannot_fall && metric.quantity != Quantity::chance && metric.better != Better::higher;
}

}  // namespace battlecalc
