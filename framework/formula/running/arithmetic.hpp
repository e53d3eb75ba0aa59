#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "framework/chance/rounding.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/formula/limits.hpp"

namespace battlecalc::formula {

/// What rounding error leaves of a difference that should be 0 would pass any later test for being above 0.
[[gnu::always_inline]] inline double difference(double left, double right) {
  return nearly_equal(left, right) ? 0 : left - right;
}

/// For `less`, `at_most` and `equal`. It takes no branch on the values, since the processor cannot predict a
/// roll.
[[gnu::always_inline]] inline double compare(Op op, double left, double right) {
  const int is_less = static_cast<int>(left < right);
  const int is_equal = static_cast<int>(nearly_equal(left, right));
  return op == Op::equal ? is_equal : (op == Op::less ? is_less & ~is_equal : is_less | is_equal);
}

/// The operations that are not worth writing out wherever `calculate` is called.
double calculate_function(Op op, double left, double right);

/// `op` of one or two numbers. Where it has no value, the result is not `is_usable`.
[[gnu::always_inline]] inline double calculate(Op op, double left, double right = 0) {
  switch (op) {
    case Op::floor:
      return quick_floor(left);
    case Op::add:
      return difference(left, -right);
    case Op::subtract:
      return difference(left, right);
    case Op::multiply:
      return left * right;
    case Op::divide:
      return left / right;
    case Op::min:
      return std::min(left, right);
    case Op::max:
      return std::max(left, right);
    case Op::less:
    case Op::at_most:
    case Op::equal:
      return compare(op, left, right);
    default:
      return calculate_function(op, left, right);
  }
}

/// The same, for an operation that `needs_catalog`.
double calculate_in(Catalog& catalog, Op op, double left, double right);

inline bool is_usable(double result) { return std::abs(result) <= max_magnitude; }

/// Why `calculate` gave no usable result.
std::string why_unusable(Op op, double left, double right);

/// An argument of a roll without its rounding error. A chance keeps every digit, however near 0 or 1.
double argument_of(Op op, double value);

/// Which of a table's rising keys a value takes, or their number if none.
std::size_t row_of(std::span<const double> keys, Op fits, double key);

/// Whether these arguments will do for a roll.
bool can_roll(Op op, double first, double second);

/// Whether a pool can be asked this.
inline bool is_place_in_pool(Keep keep, double parameter) {
  return keep == Keep::count_at_least || (parameter >= 0 && is_whole_number(parameter));
}

/// What is wrong with these arguments of a roll, or "".
std::string fault_of_roll(Op op, double first, double second);

}  // namespace battlecalc::formula
