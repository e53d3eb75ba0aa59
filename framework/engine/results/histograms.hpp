#pragma once

#include <vector>

#include "framework/engine/results/evaluation.hpp"

namespace battlecalc {

/// With every bin that the engine kept.
std::vector<Histogram> make_histograms(const Battle& battle, const Evaluation& evaluation);

/// Gathers very many real values into a few equal ranges, as a reader needs them.
void coarsen_for_reading(Histogram& histogram);

/// The least value whose cumulative chance reaches `share`. With `trials`, it has a standard error.
Metric percentile_of(const Histogram& histogram, double share, double trials);

}  // namespace battlecalc
