#include "framework/ruleset/describe.hpp"

#include "framework/policy/explain.hpp"

namespace battlecalc {

std::vector<Working> describe_mechanics(const Ruleset& ruleset) {
  if (!ruleset.duel) return ruleset.mechanics;
  const DuelSlots& duel = *ruleset.duel;
  std::vector<Working> lines{{"Hit", duel.hit.words},
                             {"Crit", duel.crit.words},
                             {"Damage", duel.damage.words},
                             {"Schedule", duel.schedule.words}};
  const Targets& target = duel.target;
  if (target.side != Aim::enemies || target.where || target.least || target.most || target.pick ||
      target.count)
    lines.push_back({"Target", describe(target)});
  if (duel.strikes) lines.push_back({"Strikes", "An attack has " + duel.strikes->words() + " strikes."});
  for (const Action& action : duel.actions) lines.push_back({action.name, describe(action)});
  lines.insert(lines.end(), ruleset.mechanics.begin(), ruleset.mechanics.end());
  return lines;
}

std::vector<Working> explain_attack(const Ruleset& ruleset, const Scenario& scenario, Side side) {
  if (ruleset.explain) return ruleset.explain(scenario, side);
  return ruleset.duel ? explain_strike(*ruleset.duel, scenario, side) : std::vector<Working>{};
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
