#pragma once

#include <vector>

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// How many things of this cost a budget buys. Rounding error in either loses none.
double affordable(double budget, double cost);

/// Throws BadInput if the ruleset lets `side` be only one unit.
void require_room_for_an_army(const Ruleset& ruleset, Side side);

/// Adds `count` of `unit` to a side: as an entry's count, a stack's size, or so many entries.
void add_units(std::vector<Unit>& side, const Ruleset& ruleset, Unit unit, int count);

}  // namespace battlecalc
