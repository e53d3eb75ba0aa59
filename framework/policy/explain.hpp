#pragma once

#include "framework/policy/duel.hpp"

namespace battlecalc {

/// How the first attack of `side` is worked out, with the numbers filled in.
std::vector<Working> explain_strike(const DuelSlots& duel, const Scenario& scenario, Side side);

}  // namespace battlecalc
