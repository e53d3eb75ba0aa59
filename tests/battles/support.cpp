#include "tests/battles/support.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "rulesets/builtin.hpp"

namespace battlecalc::battle_tests {
namespace {

std::map<std::string, double> figures_of(const Result& result) {
  std::map<std::string, double> figures;
  for (const Metric& metric : result.metrics) {
    if (metric.value) figures[metric.name] = *metric.value;
  }
  for (const Side side : both_sides) {
    for (const UnitResult& entry : result.units[side]) {
      figures[metric_name(side, "units' survivors")] += entry.survivors;
      figures[metric_name(side, "units' health")] += entry.health_left;
      figures[metric_name(side, "units' damage")] += entry.damage_dealt;
    }
  }
  return figures;
}

std::map<std::string, double> actions_taken_in(const Result& result) {
  std::map<std::string, double> taken;
  for (const Side side : both_sides) {
    for (const UnitResult& entry : result.units[side]) {
      for (const auto& action : entry.actions)
        taken[metric_name(side, "took " + action.name)] += action.taken;
    }
  }
  return taken;
}

}  // namespace

const Registry& games() {
  static const Registry registry = builtin_rulesets();
  return registry;
}

Fight fight_in(const std::string& text) { return parse_fight(text, "fight.yaml", games()); }

Result result_of(const std::string& text, const Settings& settings) {
  const Fight fight = fight_in(text);
  return run(*fight.ruleset, fight.scenario, settings);
}

double value_of(const Result& result, std::string_view metric) {
  return result.metrics[metric].value_or(NAN);
}

testing::AssertionResult same_answer(const Result& left, const Result& right) {
  auto lefts = figures_of(left);
  auto rights = figures_of(right);
  // An action that one of them lacks was never taken there.
  for (const auto& [name, taken] : actions_taken_in(left)) {
    lefts[name] = taken;
    rights.try_emplace(name);
  }
  for (const auto& [name, taken] : actions_taken_in(right)) {
    rights[name] = taken;
    lefts.try_emplace(name);
  }
  for (const auto& [name, value] : rights) {
    if (!lefts.contains(name)) return testing::AssertionFailure() << name << " is nothing and " << value;
  }
  for (const auto& [name, value] : lefts) {
    if (!rights.contains(name))
      return testing::AssertionFailure() << name << " is " << value << " and nothing";
    const double other = rights[name];
    if (!(std::abs(value - other) <= tiny * std::max(1.0, std::abs(value))))
      return testing::AssertionFailure() << name << " is " << value << " and " << other;
  }
  return testing::AssertionSuccess();
}

}  // namespace battlecalc::battle_tests
