#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

Battle make_battle(const Ruleset& ruleset, const Scenario& scenario) {
  if (ruleset.battle) return ruleset.battle(scenario);
  if (!ruleset.duel)
    throw BadInput("the ruleset '" + ruleset.schema.name + "' has neither a duel nor a battle");
  return make_battle(*ruleset.duel, scenario);
}

void add_for_each_side(Ruleset& ruleset, const MetricInfo& info, const SideMetric& compute) {
  for (const Side side : both_sides) {
    ruleset.metrics.push_back({info, [=](const MetricInput& input) { return compute(input, side); }});
    ruleset.metrics.back().info.name = metric_name(side, info.name);
  }
}

}  // namespace battlecalc
