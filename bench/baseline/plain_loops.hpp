#pragma once

#include <cstdint>

#include "framework/model/scenario.hpp"

/// Each game's rules roll by roll, as a programmer would write them with no framework. They gather only
/// three sums, where the engines also work out every other metric and distribution.
namespace battlecalc::plain {

struct Totals {
  double attacker_wins = 0;
  double duration = 0;
  double attacker_damage_taken = 0;
};

Totals theresmore(const Scenario& scenario, std::int64_t fights);
Totals polytopia(const Scenario& scenario, std::int64_t fights);
/// For two `plain` attackers with `max_damage`, protection above 0, and potions.
Totals cursebreaker(const Scenario& scenario, std::int64_t fights);
Totals risk(const Scenario& scenario, std::int64_t fights);

// Each of these is for at most 64 units.
/// For dnd5e with rolled initiative, heroes that strike the weakest, and monsters that only attack, at
/// random.
Totals party(const Scenario& scenario, std::int64_t fights);
Totals fleet(const Scenario& scenario, std::int64_t fights);
Totals stacks(const Scenario& scenario, std::int64_t fights);

/// The first player's chance to win the dice game Pig, if both play their best.
double pig(int goal);

}  // namespace battlecalc::plain
