#pragma once

#include <optional>

#include "framework/engine/exact/hit_sum.hpp"

namespace battlecalc {

/// Bounds on the mean hits to reach `lethal`: Wald's identity, with Lorden's bound on the overkill.
Interval mean_hits_bounds(const Hits& hits, double lethal);

/// That mean to 1e-8 of itself, where the fight is long enough for a short cut past the whole curve.
std::optional<double> mean_hits_in_a_long_fight(const Hits& hits, double lethal, Budget& budget);

}  // namespace battlecalc
