#pragma once

#include <string>
#include <vector>

#include "framework/engine/results/evaluation.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// Evaluates a battle, with the percentiles and times to kill that the settings or the ruleset call for.
/// `variant` numbers the battles that one result rests on.
Evaluation evaluate_in_full(const Ruleset& ruleset, const Battle& battle, const Settings& settings,
                            std::vector<std::string>& warnings, std::size_t variant = 0);

/// The standard metrics, and then the ruleset's own. One of those that rests on sampled metrics gets its
/// standard error by the jackknife: it is worked out again with each group of fights left out.
Metrics measure(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
                const MetricMaker& make_metrics, const Evaluation& evaluation,
                std::vector<std::string>& warnings);

}  // namespace battlecalc
