#pragma once

#include <vector>

#include "framework/battle/rules/rules.hpp"

namespace battlecalc::battle {

/// With `is_brief`, it has the figures and no formulas.
std::vector<Working> explain_blow(const BlowRules& parts, const Frame& frame, bool is_attack, bool is_brief);

/// How the attack and each action of `side` is worked out at the start, with the numbers filled in.
/// Steps are shown as they go in the first round of one fight.
std::vector<Working> explain_strike(const Rules& rules, const Scenario& scenario, Side side);

}  // namespace battlecalc::battle
