#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <optional>

#include "framework/chance/distribution.hpp"

namespace battlecalc {

/// The share of its health within which fixed real-valued damage still fells a unit, so that three hits of
/// 1/3 kill 1 health.
inline constexpr double lethal_slack = 1e-9;

/// Whether two numbers differ by no more than rounding error, as 0.1 + 0.2 and 0.3 do.
[[gnu::always_inline]] inline bool nearly_equal(double left, double right) {
  constexpr double relative_error = 1e-13;
  return std::abs(left - right) <= relative_error * std::max(std::abs(left), std::abs(right));
}

/// Quicker than comparing with `std::floor`, which most processors' baseline has no instruction for.
[[gnu::always_inline]] inline bool is_whole_number(double value) {
  return !(std::abs(value) < 0x1p52) || value == static_cast<double>(static_cast<std::int64_t>(value));
}

/// It is `true_floor` wherever `is_plain_floor` says so.
[[gnu::always_inline]] inline double floor_if_plain(double value) {
  // A double this large has no bits for a fraction, so adding it rounds, unless sums are kept more precisely.
  constexpr double rounder = 0x1.8p52;
  return value - 0.4995 + rounder - rounder;
}

[[gnu::always_inline]] inline bool is_plain_floor(double below, double value) {
  return FLT_EVAL_METHOD == 0 && std::abs(value) < 1e9 && below <= value && value - below < 0.999;
}

[[gnu::always_inline]] inline double quick_floor(double value) {
  const double below = floor_if_plain(value);
  if (is_plain_floor(below, value)) [[likely]]
    return below;
  return true_floor(value);
}

/// As `snap_to_whole`, but a tiny number such as a rare chance stays as it is.
double snap_unless_tiny(double value);

struct Fraction {
  double top;
  double bottom;
};

/// The simple fraction that `value` misses by no more than `error`. A fraction counts as simple only if
/// it is unlikely to come that near by accident.
std::optional<Fraction> as_fraction(double value, double error);

/// See `tidy_sum`.
double tidy_fractional_sum(double total, double change, double scale);

/// A sum whose rounding error neither builds up nor depends on the order of the terms: three thirds make 1.
/// It is the simple fraction that the sum stands for, or else is kept to 13 digits of `scale`.
[[gnu::always_inline]] inline double tidy_sum(double total, double change, double scale) {
  return is_whole_number(total + change) ? total + change : tidy_fractional_sum(total, change, scale);
}

}  // namespace battlecalc
