#include "framework/model/scenario.hpp"

#include "framework/model/fields.hpp"

namespace battlecalc {

bool Scenario::is_duel() const {
  const auto is_one = [](const std::vector<Unit>& side) {
    return side.size() == 1 && side.front().count == 1;
  };
  return is_one(sides.attacker) && is_one(sides.defender);
}

Scenario make_scenario(const Schema& schema, const Stats& attacker, const Stats& defender,
                       const Stats& rules) {
  return {.sides = {{Unit{.stats = with_defaults(schema.stats, attacker)}},
                    {Unit{.stats = with_defaults(schema.stats, defender)}}},
          .rules = with_defaults(schema.rules, rules)};
}

}  // namespace battlecalc
