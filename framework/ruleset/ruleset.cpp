#include "framework/ruleset/ruleset.hpp"

#include "framework/battle/make_battle.hpp"

namespace battlecalc {

std::shared_ptr<const battle::Rules> combat_of(const Ruleset& ruleset) {
  return ruleset.duel ? std::make_shared<const battle::Rules>(battle::rules_of(*ruleset.duel))
                      : ruleset.combat;
}

std::optional<Strike> first_strike(const Ruleset& ruleset, const Scenario& scenario, Side side) {
  return ruleset.has_combat() ? battle::first_strike(*combat_of(ruleset), scenario, side) : std::nullopt;
}

Battle make_battle(const Ruleset& ruleset, const Scenario& scenario) {
  if (ruleset.battle) return ruleset.battle(scenario);
  if (!ruleset.has_combat())
    throw BadInput("the ruleset '" + ruleset.schema.name + "' has neither a duel nor a battle");
  return battle::make_battle(combat_of(ruleset), scenario);
}

void add_for_each_side(Ruleset& ruleset, const MetricInfo& info, const SideMetric& compute) {
  for (const Side side : both_sides) {
    ruleset.metrics.push_back({info, [=](const MetricInput& input) { return compute(input, side); }});
    ruleset.metrics.back().info.name = metric_name(side, info.name);
  }
}

}  // namespace battlecalc
