#pragma once

#include <string>

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// The JSON Schema (draft 7) of a ruleset's scenarios, with which editors complete and check them.
std::string scenario_json_schema(const Ruleset& ruleset);

}  // namespace battlecalc
