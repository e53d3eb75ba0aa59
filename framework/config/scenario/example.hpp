#pragma once

#include "framework/document/node.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// What an example is wanted for. A ruleset may keep its opening fight from checks and comparisons.
enum class ExampleUse { opening, checks };

/// The fight that a ruleset's examples make: each side's `example`, or else each field's.
Scenario example_scenario(const Ruleset& ruleset, ExampleUse use = ExampleUse::opening);

/// The same as a scenario's map, with `attacker`, `defender` and `rules`, and no defaults filled in.
Node example_document(const Ruleset& ruleset, ExampleUse use = ExampleUse::opening);

}  // namespace battlecalc
