#pragma once

#include <cstdint>
#include <string_view>

namespace battlecalc {

/// The most that dice may number, and add up to.
inline constexpr std::int64_t max_dice = 1'000;
inline constexpr std::int64_t max_dice_total = 20'000;

/// Throws as `roll_dice` would, without the work of adding the dice up.
void check_dice(std::string_view notation);

}  // namespace battlecalc
