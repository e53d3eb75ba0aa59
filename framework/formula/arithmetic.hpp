#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "framework/formula/limits.hpp"
#include "framework/formula/program.hpp"

namespace battlecalc::formula {

/// Whether two numbers differ by no more than rounding error, as 0.1 + 0.2 and 0.3 do.
inline bool nearly_equal(double left, double right) {
  constexpr double relative_error = 1e-13;
  return std::abs(left - right) <= relative_error * std::max(std::abs(left), std::abs(right));
}

/// `op` of one or two numbers. Where it has no value, the result is not `is_usable`.
double calculate(Op op, double left, double right = 0);

inline bool is_usable(double result) { return std::abs(result) <= max_magnitude; }

/// Why `calculate` gave no usable result.
std::string why_unusable(Op op, double left, double right);

/// What is wrong with these arguments of a roll, or "".
std::string fault_of_roll(Op op, double first, double second);

}  // namespace battlecalc::formula
