#pragma once

#include "framework/ruleset/registry.hpp"

namespace battlecalc {

/// Every game that ships with battlecalc.
Registry builtin_rulesets();

}  // namespace battlecalc
