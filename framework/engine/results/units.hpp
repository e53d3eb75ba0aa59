#pragma once

#include <vector>

#include "framework/engine/results/evaluation.hpp"
#include "framework/model/scenario.hpp"

namespace battlecalc {

/// How each entry fares, in a fight that the framework's own rules played.
PerSide<std::vector<UnitResult>> unit_results(const Battle& battle, const Scenario& scenario,
                                              const Sums& sums);

}  // namespace battlecalc
