#pragma once

#include "framework/engine/race/prepared_race.hpp"

namespace battlecalc {

/// Stands for a chance that is above 0 but too small to work out, so that it is not shown as impossible.
inline constexpr double least_chance = 1e-300;

/// Whether an outcome can happen at all, judged from the least and greatest damage alone.
bool is_possible(Outcome outcome, const PreparedRace& prepared, const Timeline& timeline);

}  // namespace battlecalc
