#pragma once

#include <array>
#include <vector>

#include "framework/engine/budget.hpp"
#include "framework/engine/exact/components.hpp"

namespace battlecalc {

/// What passes through a state: the mean number of visits, then those visits weighted by the ticks
/// and by each side's attacks so far. For a state where the fight stops, the first is its chance.
using Flow = std::array<double, 4>;

/// The flow through each node, from a start at node 0. It stops on entering a stalemate.
std::vector<Flow> flow_through(const StateGraph& graph, const Components& components, Budget& budget);

}  // namespace battlecalc
