#pragma once

#include <span>

#include "framework/engine/binning.hpp"
#include "framework/engine/state_graph.hpp"

namespace battlecalc {

/// Adds the damage of each attack in a chain, given how often each of the graph's branches was taken.
void spread_damage(const StateGraph& graph, std::span<const double> branch_weights, Spreads& spreads);

/// The same for one branch.
void spread_damage(PerSide<double> attacks, PerSide<double> damage_taken, double weight, Spreads& spreads);

}  // namespace battlecalc
