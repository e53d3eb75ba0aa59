#pragma once

#include "framework/document/node.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// The fight that a ruleset's examples make: each side's `example`, or else each field's.
Scenario example_scenario(const Ruleset& ruleset);

/// The same as a scenario's map, with `attacker`, `defender` and `rules`, and no defaults filled in.
Node example_document(const Ruleset& ruleset);

}  // namespace battlecalc
