#pragma once

#include "battlecalc/ruleset/ruleset.hpp"

namespace siege {

/// Two siege engines trade shots until one's walls are down.
battlecalc::Ruleset ruleset();

}  // namespace siege
