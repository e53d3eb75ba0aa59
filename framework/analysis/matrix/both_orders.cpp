#include "framework/analysis/matrix/both_orders.hpp"

#include <algorithm>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/score.hpp"
#include "framework/engine/results/histograms.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {
namespace {

/// The percentile that a metric is, or is another name for.
std::optional<detail::Percentile> percentile_behind(const Ruleset& ruleset, const std::string& name) {
  const auto own =
      std::ranges::find(ruleset.metrics, name, [](const OwnMetric& each) { return each.info.name; });
  if (own == ruleset.metrics.end()) return detail::read_percentile(name);
  const bool is_an_alias = !own->compute && own->changed_rules.empty() && own->same_as != name &&
                           !own->same_as.starts_with(hidden_mark);
  return is_an_alias ? percentile_behind(ruleset, own->same_as) : std::nullopt;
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
  return side ? metric_name(opponent(*side), name_without_side(metric)) : metric.name;
}

bool reads_from_either_seat(const MetricInfo& metric) {
  return side_of(metric) || detail::is_a_percentile(metric.name, standard_metrics()) ||
         std::ranges::count(standard_metrics(), metric.name, &MetricInfo::name) > 0;
}

Figures work_out_both_orders(const Ruleset& ruleset, Scenario scenario, Settings settings,
                             std::span<const MetricInfo> metrics) {
  std::vector<MetricInfo> wanted;
  wanted.reserve(metrics.size());
  for (const MetricInfo& metric : metrics) wanted.push_back({.name = metric.name});

  settings.distributions = std::ranges::any_of(
      metrics, [&](const MetricInfo& metric) { return percentile_behind(ruleset, metric.name).has_value(); });

  Result as_given;
  Result swapped;
  const Figures first = work_out(ruleset, scenario, settings, wanted, &as_given);

  std::swap(scenario.sides.attacker, scenario.sides.defender);
  std::swap(scenario.tactics.attacker, scenario.tactics.defender);
  std::swap(scenario.plays_best.attacker, scenario.plays_best.defender);
  for (MetricInfo& metric : wanted) metric.name = mirrored_name(metric);
  Figures second = first.method ? work_out(ruleset, scenario, settings, wanted, &swapped) : first;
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
    if (const auto percentile = percentile_behind(ruleset, metrics[i].name)) {
      const Histogram both = even_mixture(*as_given.distribution(percentile->distribution),
                                          *swapped.distribution(mirrored_name({percentile->distribution})));
      const double trials = static_cast<double>(std::max(as_given.trials, swapped.trials));
      const Metric pooled = percentile_of(both, percentile->percent / 100.0, trials);
      mean.metrics[i] = {pooled.value, pooled.standard_error};
    }
  }
  return mean;
}

}  // namespace battlecalc
