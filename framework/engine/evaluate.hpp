#pragma once

#include <string>
#include <vector>

#include "framework/engine/findings.hpp"

namespace battlecalc {

/// Works a battle out by the method asked for. Under `automatic` it says in `warnings` why it sampled.
Findings evaluate(const Battle& battle, const Settings& settings, std::vector<std::string>& warnings);

}  // namespace battlecalc
