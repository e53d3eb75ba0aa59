#pragma once

#include <vector>

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// The rules in words. For a duel: "Hit", "Crit", "Damage" and "Schedule".
std::vector<Working> describe_mechanics(const Ruleset& ruleset);

/// How one attack by `side` is worked out, with the numbers filled in.
std::vector<Working> explain_attack(const Ruleset& ruleset, const Scenario& scenario, Side side);

/// The standard metrics, then the ruleset's own.
std::vector<MetricInfo> all_metrics(const Ruleset& ruleset);

}  // namespace battlecalc
