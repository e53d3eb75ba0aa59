#pragma once

#include <span>

#include "framework/engine/results/bins.hpp"
#include "framework/engine/state_graph.hpp"

namespace battlecalc {

/// Adds the damage of each attack in a chain, given how often each of the graph's branches was taken.
void bin_damage(const StateGraph& graph, std::span<const double> branch_weights, Binned& binned);

/// The same for one branch.
void bin_damage(PerSide<double> attacks, PerSide<double> damage_taken, double weight, Binned& binned);

}  // namespace battlecalc
