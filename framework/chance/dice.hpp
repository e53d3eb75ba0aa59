#pragma once

#include <cstdint>
#include <string_view>

#include "framework/chance/distribution.hpp"

namespace battlecalc {

/// The total of `count` dice numbered from 1 to `sides`. Throws Refusal past the limits.
Distribution roll_dice(std::int64_t count, std::int64_t sides);

/// The total of dice as players write them: `d8`, `2d6+3`, `1d8 + 2d6 - 1`, `5`. Throws BadInput.
Distribution roll_dice(std::string_view notation);

/// The highest of `count` whole rolls from 1 to `sides`.
Distribution best_of(std::int64_t count, std::int64_t sides);

}  // namespace battlecalc
