#pragma once

#include <rapidcheck.h>

#include "framework/model/fields.hpp"
#include "tests/armies/fights.hpp"

namespace battlecalc::armies_test {

inline int from_one_to(int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, most + 1)); }

/// A made-up stack, with splash and trample far more often than the game has them.
inline Unit any_stack(const Schema& schema, int most_soldiers) {
  const int kind_of_strike = from_one_to(3);
  return {.stats = with_defaults(
              schema.stats, {{"count", from_one_to(*rc::gen::element(2, most_soldiers, most_soldiers))},
                             {"attack", from_one_to(*rc::gen::element(4, 15, 60))},
                             {"defence", from_one_to(*rc::gen::element(6, 25, 25, 300))},
                             {"category", from_one_to(5) - 1},
                             {"order", from_one_to(3)},
                             {"splash", kind_of_strike == 1 ? from_one_to(7) : 0},
                             {"trample_percent", kind_of_strike == 2 ? 0 : *rc::gen::element(50, 70, 100)}})};
}

inline Fight any_armies(PerSide<int> most_stacks, int most_soldiers) {
  Fight fight = theresmore("{unit: archer}", "[{unit: bandit}]");
  for (const Side side : both_sides) {
    fight.scenario.sides[side].resize(from_one_to(most_stacks[side]));
    for (Unit& unit : fight.scenario.sides[side]) unit = any_stack(fight.ruleset->schema, most_soldiers);
  }
  return fight;
}

}  // namespace battlecalc::armies_test
