#pragma once

#include "framework/policy/combat/fight.hpp"
#include "framework/policy/opening.hpp"

namespace battlecalc::combat {

/// The fight as a chain, whether or not it could be a race.
Chain make_chain(const Opening& opening, FirstAttacks attacks = {}, const ShortCuts& short_cuts = {});

}  // namespace battlecalc::combat
