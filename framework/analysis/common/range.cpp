#include "framework/analysis/common/range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/document/errors.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// The least power of ten that makes all these numbers whole.
double common_scale(const std::array<double, 3>& numbers) {
  constexpr double most_units = 1e15;
  constexpr int most_places = 22;  // Greater powers of ten are not exact in a double.
  double scale = 1;
  for (int places = 0; places <= most_places; ++places, scale *= 10) {
    const auto fits = [scale](double number) {
      const double units = std::abs(number * scale);
      return units <= most_units && std::abs(units - std::round(units)) <= units * 1e-15;
    };
    if (std::ranges::all_of(numbers, fits)) return scale;
  }
  throw BadInput(fmt::format("steps of {2} from {0} to {1} need more than 15 digits", numbers[0], numbers[1],
                             numbers[2]));
}

double read_step(const Field& field, std::string_view text) {
  text = trim(text);
  if (text.starts_with('-')) text.remove_prefix(1);  // The ends give the direction.
  const Field step{.name = "the step of " + field.name,
                   .type = field.type,
                   .min = 0,
                   .max = field.type == Type::fraction ? field.max : std::nullopt};
  const double size = read_value(step, text).number;
  if (size == 0) throw BadInput(step.name + " cannot be 0");
  return size;
}

}  // namespace

Range::Range(double first, double last, double step)
    : scale_(common_scale({first, last, step})),
      first_(std::llround(first * scale_)),
      step_(std::llround((last < first ? -step : step) * scale_)),
      size_((std::llround(last * scale_) - first_) / step_ + 1) {}

std::int64_t Range::nearest(double value) const {
  const double index = (value * scale_ - static_cast<double>(first_)) / static_cast<double>(step_);
  return std::llround(std::clamp(index, 0.0, static_cast<double>(size_ - 1)));
}

double one_point(const Field& field) { return field.type == Type::fraction ? 0.01 : 1; }

Field with_any_step(const StatPath& path) {
  Field field = *path.field;
  if (path.kind == StatPath::Kind::let && field.type == Type::whole) field.type = Type::real;
  return field;
}

Bounds bounds_of(const Field& field) {
  return {.low = field.above.value_or(least_value(field).value_or(-max_stat)),
          .high = greatest_value(field).value_or(max_stat),
          .open = field.above.has_value()};
}

RangeText read_range(const Field& field, std::string_view text) {
  if (field.type == Type::dice) return read_range({.name = field.name, .type = Type::whole, .min = 0}, text);
  if (!is_numeric(field)) {
    throw BadInput(fmt::format("{} is not a number, so it has no range; list its values", field.name));
  }
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    throw BadInput(
        fmt::format("a range is FIRST..LAST or FIRST..LAST:STEP, as 40..80:5, not {}", in_quotes(text)));
  }
  const std::string_view rest = text.substr(dots + 2);
  if (rest.starts_with('.')) {
    throw BadInput(
        fmt::format("{} is ambiguous; a range has two dots, as in 1..5 or 0..0.5", in_quotes(text)));
  }
  const std::size_t colon = rest.find(':');
  RangeText range{.first = read_value(field, text.substr(0, dots)).number,
                  .last = read_value(field, rest.substr(0, colon)).number};
  if (colon != std::string_view::npos) range.step = read_step(field, rest.substr(colon + 1));
  return range;
}

}  // namespace battlecalc
