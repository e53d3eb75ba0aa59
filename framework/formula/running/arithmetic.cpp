#include "framework/formula/running/arithmetic.hpp"

#include <fmt/format.h>
#include <array>

#include <stdexcept>

#include "framework/chance/dice.hpp"
#include "framework/chance/die.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc::formula {
namespace {

bool is_whole_from(double value, double least) { return value >= least && is_whole_number(value); }

enum class Fault { none, count, sides, many_dice, backwards, not_whole, wide_range, chance, repeats };

Fault fault_in_range(Op op, double low, double high) {
  if (low > high && !nearly_equal(low, high)) return Fault::backwards;
  if (op == Op::uniform) return Fault::none;
  if (!is_whole_from(low, -max_stat) || !is_whole_from(high, -max_stat)) return Fault::not_whole;
  return high - low >= max_sides || high > max_stat ? Fault::wide_range : Fault::none;
}

Fault fault_in(Op op, double first, double second) {
  if (op == Op::chance) return first < 0 || first > 1 ? Fault::chance : Fault::none;
  if (op == Op::repeat) return !is_whole_from(first, 0) || first > max_repeats ? Fault::repeats : Fault::none;
  if (op == Op::uniform || op == Op::uniform_whole) return fault_in_range(op, first, second);
  if (op != Op::dice) return Fault::none;
  if (!is_whole_from(first, 0)) return Fault::count;
  if (!is_whole_from(second, 1)) return Fault::sides;
  return first > max_dice || second > max_sides ? Fault::many_dice : Fault::none;
}

}  // namespace

double calculate_function(Op op, double left, double right) {
  switch (op) {
    case Op::round:
      return left < 0 ? 0 - true_floor(0.5 - left) : true_floor(left + 0.5);
    case Op::abs:
      return std::abs(left);
    case Op::sqrt:
      return std::sqrt(left);
    case Op::exp:
      return std::exp(left);
    case Op::ln:
      return std::log(left);
    case Op::power:
      return std::pow(left, right);
    case Op::mod:
      return right == 0 ? NAN : difference(left, right * true_floor(left / right));
    default:
      throw std::logic_error("not arithmetic");
  }
}

double calculate_in(Catalog& catalog, Op op, double left, double right) {
  if (op == Op::singleton) return catalog.code_of(std::array{left + 0.0});
  if (op == Op::mean_of_dice) return left == 0 ? 0 : roll_dice(catalog.word(left)).mean();
  const std::span<const double> items = catalog.items(left);
  const auto size = static_cast<double>(items.size());
  const auto count = static_cast<std::size_t>(
      op >= Op::item && op <= Op::tail ? std::clamp(argument_of(op, right), 0.0, size) : 0);
  const auto is = [](double wanted) { return [wanted](double item) { return nearly_equal(item, wanted); }; };
  if (op == Op::length) return size;
  if (op == Op::item) return count > 0 && right < size + 1 ? items[count - 1] : 0;
  if (op == Op::contains) return std::ranges::any_of(items, is(right)) ? 1 : 0;

  const auto kept = op == Op::head ? items.first(count) : items.subspan(op == Op::tail ? count : 0);
  thread_local std::vector<double> made;
  made.assign(kept.begin(), kept.end());
  if (op == Op::sorted) std::ranges::sort(made);
  for (const double item : catalog.items(op >= Op::concatenate ? right : 0)) {
    if (op == Op::concatenate) {
      made.push_back(item);
    } else if (const auto found = std::ranges::find_if(made, is(item)); found != made.end()) {
      made.erase(found);
    }
  }
  return made.size() > Catalog::longest_list ? NAN : catalog.code_of(made);
}

double argument_of(Op op, double value) {
  if (is_whole_number(value) || (op == Op::chance && value > 0 && value < 1)) return value;
  return op == Op::uniform ? snap_unless_tiny(value) : snap_to_whole(value);
}

std::string why_unusable(Op op, double left, double right) {
  if ((op == Op::divide || op == Op::mod) && right == 0) return "division by zero";
  if (op == Op::power && left == 0) return "division by zero";
  if (op == Op::sqrt || (op == Op::power && left < 0 && right != std::floor(right))) {
    return "the root of a negative number";
  }
  if (op == Op::concatenate) return fmt::format("a list past the limit of {} items", Catalog::longest_list);
  if (op == Op::ln) return "the logarithm of a number that is not above 0";
  return fmt::format("a number past the limit of {}", max_magnitude);
}

std::size_t row_of(std::span<const double> keys, Op fits, double key) {
  for (std::size_t row = keys.size(); row-- > 0;) {
    if (calculate(fits, keys[row], key) != 0) return row;
  }
  return keys.size();
}

bool can_roll(Op op, double first, double second) { return fault_in(op, first, second) == Fault::none; }

std::string fault_of_roll(Op op, double first, double second) {
  switch (fault_in(op, first, second)) {
    case Fault::count:
      return fmt::format("the number of dice must be whole and at least 0, not {}", format_number(first));
    case Fault::sides:
      return fmt::format("a die needs a whole number of sides, at least 1, not {}", format_number(second));
    case Fault::many_dice:
      return fmt::format("too many dice: the limit is {} dice of {} sides", max_dice, max_sides);
    case Fault::backwards:
      return fmt::format("a range cannot run from {} down to {}", format_number(first),
                         format_number(second));
    case Fault::not_whole:
      return fmt::format("uniform_whole needs whole numbers, not {} and {}", format_number(first),
                         format_number(second));
    case Fault::wide_range:
      return fmt::format("this range is past the limit of {} whole numbers, none above {}", max_sides,
                         max_stat);
    case Fault::chance:
      return fmt::format("a chance must be from 0 to 1 (100%), not {}{}", format_number(first),
                         first < 0 ? " (clamp(x, 0, 1) would make it 0)" : "");
    case Fault::repeats:
      return fmt::format("repeat needs a whole count from 0 to the limit of {}, not {}", max_repeats,
                         format_number(first));
    case Fault::none:
      break;
  }
  return {};
}

}  // namespace battlecalc::formula
