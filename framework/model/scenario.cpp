#include "battlecalc/model/scenario.hpp"

namespace battlecalc {

Scenario make_scenario(const Schema& schema, const Stats& attacker, const Stats& defender,
                       const Stats& rules) {
  return {.sides = {{Unit{.stats = with_defaults(schema.stats, attacker)}},
                    {Unit{.stats = with_defaults(schema.stats, defender)}}},
          .rules = with_defaults(schema.rules, rules)};
}

PerSide<std::string> side_names(const Schema& schema, const Scenario& scenario) {
  PerSide<std::string> names;
  for (const Side side : both_sides) {
    const bool named = scenario.sides[side].size() == 1 && !scenario.unit(side).name.empty();
    names[side] = named ? scenario.unit(side).name : schema.sides[side].name;
  }
  if (names.attacker == names.defender) {
    for (const Side side : both_sides) names[side] += " (" + std::string{name_of(side)} + ")";
  }
  return names;
}

}  // namespace battlecalc
