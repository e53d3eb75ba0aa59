#pragma once

#include <span>
#include <vector>

#include "framework/engine/results/evaluation.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// The standard ones, and those of a ruleset's `own` metrics. Very many real values are gathered into a few
/// equal ranges, as a reader needs them.
std::vector<Histogram> make_histograms(const Battle& battle, const Evaluation& evaluation,
                                       std::span<const OwnMetric> own);

/// The least value whose cumulative chance reaches `share`. With `trials`, it has a standard error.
Metric percentile_of(const Histogram& histogram, double share, double trials);

}  // namespace battlecalc
