#pragma once

#include <string>
#include <vector>

#include "framework/battle/rules/rules.hpp"

namespace battlecalc::battle {

/// An action or trigger in a sentence or two.
std::string describe(const ActionRules& action, const Rules& rules);
/// "As its turn starts".
std::string occasion_of(const ActionRules& action);
std::string describe(const Aiming& aiming);

/// "Hit", "Crit", "Damage" and "Schedule", and then a line for each thing more that the rules have.
std::vector<Working> describe(const Rules& rules);

}  // namespace battlecalc::battle
