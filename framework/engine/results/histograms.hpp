#pragma once

#include <vector>

#include "framework/engine/results/evaluation.hpp"

namespace battlecalc {

/// Very many real values are gathered into a few equal ranges, as a reader needs them.
std::vector<Histogram> make_histograms(const Battle& battle, const Evaluation& evaluation);

/// The least value whose cumulative chance reaches `share`. With `trials`, it has a standard error.
Metric percentile_of(const Histogram& histogram, double share, double trials);

}  // namespace battlecalc
