#pragma once

#include <optional>

#include "framework/battle/rules/opening.hpp"
#include "framework/model/battle.hpp"

namespace battlecalc::battle {

/// The race that a duel is, if its strikes and its schedule cannot change.
std::optional<Race> find_race(const Opening& opening, FirstAttacks& attacks);

}  // namespace battlecalc::battle
