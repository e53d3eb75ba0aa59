#pragma once

#include "framework/engine/exact/components.hpp"
#include "framework/engine/results/bins.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc {

/// The distribution of a chain's length, by playing all its fights a step at a time. A loop has no last
/// step, so this stops when what is left is tiny or the work too great; that chance is then in no bin.
SparseBins chain_durations(const StateGraph& graph, const Components& components, double ticks_per_unit,
                           const Settings& settings);

}  // namespace battlecalc
