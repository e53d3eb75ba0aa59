#include "framework/formula/arithmetic.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "framework/chance/dice.hpp"
#include "framework/chance/dice_limits.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc::formula {
namespace {

/// What rounding error leaves of a difference that should be 0 would pass any later test for being above 0.
double difference(double left, double right) { return nearly_equal(left, right) ? 0 : left - right; }

bool is_whole_from(double value, double least) { return value >= least && value == std::floor(value); }

std::string fault_of_dice(double count, double sides) {
  if (!is_whole_from(count, 0)) {
    return fmt::format("the number of dice must be whole and at least 0, not {}", format_number(count));
  }
  if (!is_whole_from(sides, 1)) {
    return fmt::format("a die needs a whole number of sides, at least 1, not {}", format_number(sides));
  }
  if (count > max_dice || sides > max_sides) {
    return fmt::format("too many dice: the limit is {} dice of {} sides", max_dice, max_sides);
  }
  return {};
}

std::string fault_of_range(Op op, double low, double high) {
  if (low > high && !nearly_equal(low, high)) {
    return fmt::format("a range cannot run from {} down to {}", format_number(low), format_number(high));
  }
  if (op == Op::uniform) return {};
  if (!is_whole_from(low, -max_stat) || !is_whole_from(high, -max_stat)) {
    return fmt::format("uniform_whole needs whole numbers, not {} and {}", format_number(low),
                       format_number(high));
  }
  if (high - low >= max_sides || high > max_stat) {
    return fmt::format("this range is past the limit of {} whole numbers, none above {}", max_sides,
                       max_stat);
  }
  return {};
}

}  // namespace

double calculate(Op op, double left, double right) {
  switch (op) {
    case Op::floor:
      return true_floor(left);
    case Op::round:
      return left < 0 ? 0 - true_floor(0.5 - left) : true_floor(left + 0.5);
    case Op::abs:
      return std::abs(left);
    case Op::sqrt:
      return std::sqrt(left);
    case Op::ln:
      return std::log(left);
    case Op::add:
      return difference(left, -right);
    case Op::subtract:
      return difference(left, right);
    case Op::multiply:
      return left * right;
    case Op::divide:
      return left / right;
    case Op::power:
      return std::pow(left, right);
    case Op::mod:
      return right == 0 ? NAN : difference(left, right * true_floor(left / right));
    case Op::min:
      return std::min(left, right);
    case Op::max:
      return std::max(left, right);
    case Op::less:
      return left < right && !nearly_equal(left, right) ? 1 : 0;
    case Op::at_most:
      return left < right || nearly_equal(left, right) ? 1 : 0;
    case Op::equal:
      return nearly_equal(left, right) ? 1 : 0;
    default:
      throw std::logic_error("not arithmetic");
  }
}

std::string why_unusable(Op op, double left, double right) {
  if ((op == Op::divide || op == Op::mod) && right == 0) return "division by zero";
  if (op == Op::power && left == 0) return "division by zero";
  if (op == Op::sqrt || (op == Op::power && left < 0 && right != std::floor(right))) {
    return "the root of a negative number";
  }
  if (op == Op::ln) return "the logarithm of a number that is not above 0";
  return fmt::format("a number past the limit of {}", max_magnitude);
}

std::string fault_of_roll(Op op, double first, double second) {
  if (op == Op::dice) return fault_of_dice(first, second);
  if (op == Op::uniform || op == Op::uniform_whole) return fault_of_range(op, first, second);
  if (op == Op::chance && (first < 0 || first > 1)) {
    return fmt::format("a chance must be from 0 to 1 (100%), not {}", format_number(first));
  }
  if (op == Op::repeat && (!is_whole_from(first, 0) || first > max_repeats)) {
    return fmt::format("repeat needs a whole count from 0 to the limit of {}, not {}", max_repeats,
                       format_number(first));
  }
  return {};
}

}  // namespace battlecalc::formula
