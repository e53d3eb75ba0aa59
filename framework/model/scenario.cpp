#include "framework/model/scenario.hpp"

#include "framework/model/fields.hpp"

namespace battlecalc {

Scenario make_scenario(const Schema& schema, const Stats& attacker, const Stats& defender,
                       const Stats& rules) {
  return {.sides = {{Unit{.stats = with_defaults(schema.stats, attacker)}},
                    {Unit{.stats = with_defaults(schema.stats, defender)}}},
          .rules = with_defaults(schema.rules, rules)};
}

}  // namespace battlecalc
