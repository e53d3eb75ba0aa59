#pragma once

#include <cstdint>
#include <string_view>

#include "framework/chance/distribution.hpp"

namespace battlecalc {

/// The most that dice may number, and add up to.
inline constexpr std::int64_t max_dice = 1'000;
inline constexpr std::int64_t max_dice_total = 20'000;

/// An exploding die is thrown no more once the chance of getting that far is below this.
inline constexpr double least_explosion = 1e-12;

/// When a die is thrown again.
struct Rethrow {
  double at_most = 0;     ///< A face this low is thrown once more, and the new one stands.
  bool explodes = false;  ///< A top face is thrown again and added.
};

/// What one die may come to.
Distribution faces_of(std::int64_t sides, Rethrow rethrow);

Distribution roll_dice(std::int64_t count, std::int64_t sides, Rethrow rethrow);
Distribution roll_dice(std::string_view notation, Rethrow rethrow);

/// Throws as `roll_dice` would, without the work of adding the dice up.
void check_dice(std::string_view notation);

}  // namespace battlecalc
