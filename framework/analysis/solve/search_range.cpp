#include "framework/analysis/solve/search_range.hpp"

#include <algorithm>
#include <cmath>

#include "framework/analysis/solve/boundary.hpp"
#include "framework/document/errors.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

/// The last place of the sixth figure of a number this large.
double finest_step(const Field& field, double size) {
  if (field.type == Type::whole) return 1;
  return 1 / std::pow(10, std::clamp(5 - std::floor(std::log10(size)), 0.0, 15.0));
}

SearchRange typed_range(const Field& field, std::string_view text) {
  constexpr std::int64_t try_all_up_to = 256;
  constexpr std::int64_t parts = 64;
  const RangeText range = read_range(field, text);
  const auto [low, high] = std::minmax(range.first, range.last);
  const Range values{low, high, range.step.value_or(finest_step(field, std::max({-low, high, 1e-9})))};
  const std::int64_t last = values.size() - 1;
  return {values, points_between(0, last, last <= try_all_up_to ? last : parts), last, last};
}

SearchRange whole_range(const Field& field, double own) {
  constexpr double near = 16;  // Times the stat's own size.
  constexpr std::int64_t parts = 32;
  const Bounds bounds = bounds_of(field);
  const double size = std::max(std::abs(own), field.type == Type::whole ? 10 : own == 0 ? 1 : 1e-6);
  const double step = finest_step(field, size);
  // Just above an open bound lie absurd fights, such as a million attacks a second.
  const double least = bounds.open ? bounds.low + std::max(step, (own - bounds.low) / 1000) : bounds.low;
  const double low = std::ceil(std::max(least, -near * size) / step - 1e-6) * step;
  const Range values{low, std::min(bounds.high, 1e14 * step), step};

  std::vector<std::int64_t> grid = points_between(values.nearest(-2 * size), values.nearest(2 * size), parts);
  grid.insert(grid.end(), {0, values.nearest(own), values.size() - 1});
  for (std::int64_t times = 4; static_cast<double>(times) * size < values[values.size() - 1]; times *= 2) {
    grid.push_back(values.nearest(static_cast<double>(times) * size));
  }
  std::ranges::sort(grid);
  grid.erase(std::ranges::unique(grid).begin(), grid.end());
  return {values, grid, values.nearest(near * size), values.nearest(2 * size)};
}

}  // namespace

std::vector<std::int64_t> SearchRange::round_places(std::int64_t from, std::int64_t to, double most) const {
  if (static_cast<double>(to - from) <= most) return points_between(from, to, to - from);
  const double least_step = (values[to] - values[from]) / most;
  const double power = std::pow(10, std::floor(std::log10(least_step)));
  const double step = power * (least_step <= power       ? 1
                               : least_step <= 2 * power ? 2
                               : least_step <= 5 * power ? 5
                                                         : 10);
  std::vector<std::int64_t> places{from};
  for (std::int64_t times = std::llround(std::ceil(values[from] / step)); places.back() < to; ++times) {
    const std::int64_t place = std::min(to, values.nearest(static_cast<double>(times) * step));
    if (place > places.back()) places.push_back(place);
  }
  return places;
}

SearchRange search_range(const StatPath& path, double own, std::string_view text) {
  Field field = text.find(':') == std::string_view::npos ? *path.field : with_any_step(path);
  // A `let` has no bounds of its own, and a level below 0 is no answer.
  if (path.kind == StatPath::Kind::let && text.empty() && own >= 0) field.min = 0;
  if (field.type == Type::dice) field = {.name = field.name, .type = Type::whole, .min = 0};
  if (!is_numeric(field)) {
    throw BadInput(field.name +
                   " is not a number, so it has no least value; a sweep can try each of its values");
  }
  if (text.empty()) return whole_range(field, own);
  try {
    return typed_range(field, text);
  } catch (const BadInput& error) {
    throw BadInput({{.message = error.problems().front().message, .path = "range"}});
  }
}

}  // namespace battlecalc
