#pragma once

#include "framework/model/battle.hpp"

namespace battlecalc {

/// The same fight, a step at a time.
Chain make_chain(const Race& race);

}  // namespace battlecalc
