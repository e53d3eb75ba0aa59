#pragma once

#include <string>

#include "framework/config/load.hpp"

namespace battlecalc {

/// YAML that loads as the same fight, with its formulas and gear as they were written and defaults left out.
/// `ruleset:` is the ruleset's name, unless `ruleset_text` gives the ruleset's own YAML, which is then
/// written into the scenario.
std::string write_scenario(const Fight& fight, const std::string& ruleset_text = {});

/// A scenario to edit, with every stat and rule and a comment on each. `reference` is what `ruleset:`
/// says: a path, or by default the ruleset's name.
std::string starter_scenario(const Ruleset& ruleset, const std::string& reference = {});

}  // namespace battlecalc
