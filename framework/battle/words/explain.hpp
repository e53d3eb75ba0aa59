#pragma once

#include <vector>

#include "framework/battle/rules/rules.hpp"

namespace battlecalc::battle {

/// How the attack and each action of `side` is worked out at the start, with the numbers filled in.
std::vector<Working> explain_strike(const Rules& rules, const Scenario& scenario, Side side);

}  // namespace battlecalc::battle
