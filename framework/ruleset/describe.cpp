#include "framework/ruleset/describe.hpp"

#include "framework/battle/words/describe.hpp"
#include "framework/battle/words/explain.hpp"

namespace battlecalc {

std::vector<Working> describe_mechanics(const Ruleset& ruleset) {
  if (!ruleset.has_combat()) return ruleset.mechanics;
  std::vector<Working> lines = battle::describe(*combat_of(ruleset));
  lines.insert(lines.end(), ruleset.mechanics.begin(), ruleset.mechanics.end());
  return lines;
}

std::vector<Working> explain_attack(const Ruleset& ruleset, const Scenario& scenario, Side side) {
  if (ruleset.explain) return ruleset.explain(scenario, side);
  return ruleset.has_combat() ? battle::explain_strike(*combat_of(ruleset), scenario, side)
                              : std::vector<Working>{};
}

std::vector<MetricInfo> all_metrics(const Ruleset& ruleset) {
  std::vector<MetricInfo> metrics = standard_metrics();
  for (const OwnMetric& metric : ruleset.metrics) {
    std::erase_if(metrics, [&](const MetricInfo& standard) { return standard.name == metric.info.name; });
    metrics.push_back(metric.info);
  }
  return metrics;
}

}  // namespace battlecalc
