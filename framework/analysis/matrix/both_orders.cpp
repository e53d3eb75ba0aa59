#include "framework/analysis/matrix/both_orders.hpp"

#include <algorithm>

#include "framework/analysis/common/metric_choice.hpp"

namespace battlecalc {
namespace {

bool is_mean_over_wins(const MetricInfo& metric) {
  return side_of(metric) && (metric.name.ends_with("_on_win") || metric.name.ends_with("_to_win"));
}

/// The two fights share random numbers, so the mean of their errors is a bound on the error of their mean.
Figures::Figure weighted_mean(const Figures::Figure& first, const Figures::Figure& second, double share) {
  if (share == 1) return first;
  if (share == 0) return second;
  if (!first.value || !second.value) return {};
  Figures::Figure mean{.value = share * *first.value + (1 - share) * *second.value};
  if (first.standard_error || second.standard_error) {
    mean.standard_error =
        share * first.standard_error.value_or(0) + (1 - share) * second.standard_error.value_or(0);
  }
  return mean;
}

}  // namespace

std::string mirrored_name(const MetricInfo& metric) {
  const std::optional<Side> side = side_of(metric);
  return side ? metric_name(opponent(*side), metric.name.substr(metric_name(*side, "").size())) : metric.name;
}

bool reads_from_either_seat(const MetricInfo& metric) {
  return side_of(metric) || detail::read_percentile(metric.name) ||
         std::ranges::count(standard_metrics(), metric.name, &MetricInfo::name) > 0;
}

Figures work_out_both_orders(const Ruleset& ruleset, Scenario scenario, const Settings& settings,
                             std::span<const MetricInfo> metrics) {
  std::vector<MetricInfo> wanted;
  wanted.reserve(metrics.size());
  for (const MetricInfo& metric : metrics) wanted.push_back({.name = metric.name});

  const Figures first = work_out(ruleset, scenario, settings, wanted);

  std::swap(scenario.sides.attacker, scenario.sides.defender);
  std::swap(scenario.tactics.attacker, scenario.tactics.defender);
  for (MetricInfo& metric : wanted) metric.name = mirrored_name(metric);
  Figures second = first.method ? work_out(ruleset, scenario, settings, wanted) : first;
  std::swap(second.outcomes[Outcome::attacker_win], second.outcomes[Outcome::defender_win]);

  Figures mean = second.method ? first : second;

  if (!mean.method) return mean;
  if (second.method == Method::simulate) mean.method = Method::simulate;
  for (const Outcome outcome : all_outcomes)
    mean.outcomes[outcome] = (first.outcomes[outcome] + second.outcomes[outcome]) / 2;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    double share = 0.5;
    if (is_mean_over_wins(metrics[i])) {
      const Outcome win = win_of(*side_of(metrics[i]));
      const double first_wins = first.outcomes[win];
      const double all_wins = first_wins + second.outcomes[win];
      if (all_wins > 0) share = first_wins / all_wins;
    }
    mean.metrics[i] = weighted_mean(first.metrics[i], second.metrics[i], share);
  }
  return mean;
}

}  // namespace battlecalc
