#pragma once

#include "framework/policy/duel.hpp"

namespace battlecalc {

/// How the attack and each action of `side` is worked out at the start, with the numbers filled in.
std::vector<Working> explain_strike(const DuelSlots& duel, const Scenario& scenario, Side side);

/// An action or trigger in a sentence or two.
std::string describe(const Action& action);
std::string describe(const Targets& targets);

}  // namespace battlecalc
