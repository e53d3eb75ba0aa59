#pragma once

#include <string>
#include <vector>

#include "framework/engine/findings.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// The standard metrics, and then the ruleset's own. One of those that rests on sampled metrics gets its
/// standard error by the jackknife: it is worked out again with each group of fights left out.
Metrics measure(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
                const MetricMaker& make_metrics, const Findings& findings,
                std::vector<std::string>& warnings);

}  // namespace battlecalc
