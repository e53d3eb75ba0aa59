#include "framework/engine/own_metrics.hpp"

#include <algorithm>
#include <cmath>

#include "framework/engine/evaluate.hpp"

namespace battlecalc {
namespace {

/// A fight's metrics, and the same with each group of its trials left out.
struct Measured {
  Scenario scenario;
  Metrics all;
  Metrics unsampled{};
  std::vector<Metrics> without_group{};
  std::vector<double> group_shares{};
};

Measured measured(const Scenario& scenario, const MetricMaker& make_metrics, const Findings& findings) {
  Measured fight{scenario, make_metrics(findings.tally)};
  const std::vector<Tally>& groups = findings.groups;
  if (groups.size() < 2) return fight;
  for (const Metric& metric : fight.all) {
    if (!metric.standard_error) fight.unsampled.add(metric);
  }
  std::vector<Tally> after(groups.size());
  for (std::size_t group = groups.size() - 1; group > 0; --group) {
    after[group - 1] = after[group];
    after[group - 1].merge(groups[group]);
  }
  Tally before;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    after[group].merge(before);
    fight.without_group.push_back(make_metrics(after[group]));
    fight.group_shares.push_back(groups[group].weight() / findings.tally.weight());
    before.merge(groups[group]);
  }
  return fight;
}

/// Works `own` out from `source`, and adds it to `fight`, which may be the same.
void add_own(const OwnMetric& own, const Ruleset& ruleset, const Measured& source, Measured& fight) {
  const auto value_from = [&](const Metrics& metrics) {
    return own.compute ? own.compute({ruleset, source.scenario, metrics}) : metrics[own.same_as];
  };
  Metric metric{.value = value_from(source.all)};
  const bool is_sampled =
      !source.without_group.empty() && metric.value && value_from(source.unsampled) != metric.value;
  std::vector<std::optional<double>> replicates(
      std::max(source.without_group.size(), fight.without_group.size()), metric.value);
  if (is_sampled) {
    double variance = 0;
    for (std::size_t group = 0; group < source.without_group.size(); ++group) {
      replicates[group] = value_from(source.without_group[group]);
      const double shift = replicates[group].value_or(NAN) - *metric.value;
      variance += (1 / source.group_shares[group] - 1) * shift * shift;
    }
    metric.standard_error = std::sqrt(variance / static_cast<double>(source.without_group.size()));
  }
  if (const Metric* same = source.all.find(own.same_as)) metric = *same;
  metric.name = own.info.name;

  if (is_sampled && fight.without_group.empty()) {
    // An exact fight gains groups when a variant of it is sampled.
    fight.unsampled = fight.all;
    fight.without_group.assign(replicates.size(), fight.all);
    fight.group_shares = source.group_shares;
  }
  for (std::size_t group = 0; group < fight.without_group.size(); ++group) {
    fight.without_group[group].add({metric.name, replicates[group]});
  }
  if (!is_sampled && !fight.without_group.empty()) fight.unsampled.add(metric);
  fight.all.add(std::move(metric));
}

}  // namespace

Metrics measure(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
                const MetricMaker& make_metrics, const Findings& findings,
                std::vector<std::string>& warnings) {
  if (ruleset.metrics.empty()) return make_metrics(findings.tally);
  Measured fight = measured(scenario, make_metrics, findings);
  for (const OwnMetric& own : ruleset.metrics) {
    if (own.changed_rules.empty()) {
      add_own(own, ruleset, fight, fight);
      continue;
    }
    // The same seed and trials, so that its groups are those of the fight itself.
    Settings quiet = settings;
    quiet.distributions = false;
    quiet.on_progress = nullptr;
    if (findings.method == Method::simulate) quiet.method = Method::simulate;
    Scenario changed = scenario;
    changed.rules.set_all(own.changed_rules);
    const Battle battle = make_battle(ruleset, changed);
    const Findings variant = evaluate(battle, quiet, warnings);
    Measured source = measured(changed, MetricMaker{battle, variant}, variant);
    for (const OwnMetric* earlier = ruleset.metrics.data(); earlier != &own; ++earlier) {
      if (earlier->changed_rules.empty()) add_own(*earlier, ruleset, source, source);
    }
    add_own(own, ruleset, source, fight);
  }
  return std::move(fight.all);
}

}  // namespace battlecalc
