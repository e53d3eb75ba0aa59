#include "framework/engine/exact/uniform_sum.hpp"

#include <algorithm>
#include <cmath>

#include "framework/engine/exact/fourier_series.hpp"
#include "framework/engine/exact/window.hpp"

namespace battlecalc {
namespace {

double whole_power(double base, std::int64_t exponent) {
  double power = 1;
  for (; exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) power *= base;
  }
  return power;
}

/// Sums ±(limit − corner)^n over the corners of the box that lie below the limit, in units of the span.
struct CornerSum {
  std::int64_t dimensions;
  double per_span;
  double volume = 0;
  double moment = 0;
  double size = 0;
  double terms = 0;

  void add(std::span<const Uniforms> ranges, double room, double coefficient) {
    const auto& [width, count] = ranges.front();
    for (std::int64_t at_top = 0; at_top <= count && room > 0; ++at_top, room -= width) {
      if (ranges.size() > 1) {
        add(ranges.subspan(1), room, coefficient);
      } else {
        const double term = coefficient * whole_power(room * per_span, dimensions);
        volume += term;
        moment += term * room;
        size += std::abs(term);
        ++terms;
      }
      coefficient *= static_cast<double>(at_top - count) / static_cast<double>(at_top + 1);
    }
  }
};

}  // namespace

std::optional<Split> split_few_uniforms(std::span<const Uniforms> ranges, double limit, Budget& budget) {
  constexpr std::int64_t most_dimensions = 24;
  constexpr double most_cancellation = 1e4;
  constexpr double most_corners = 4096;
  std::int64_t dimensions = 0;
  double span = 0;
  double corners = 1;
  for (const auto& [width, count] : ranges) {
    dimensions += count;
    span += width * static_cast<double>(count);
    corners *= static_cast<double>(count + 1);
  }
  if (dimensions > most_dimensions || corners > most_corners) return std::nullopt;

  double scale = 1;
  double factorial = 1;
  for (const auto& [width, count] : ranges) scale *= whole_power(span / width, count);
  for (std::int64_t factor = 2; factor <= dimensions; ++factor) factorial *= static_cast<double>(factor);

  // The sum is symmetric, so the nearer tail is enough.
  const bool mirrored = limit > span / 2;
  CornerSum sum{dimensions, 1 / span};
  sum.add(ranges, mirrored ? span - limit : limit, scale / factorial);
  budget.spend(40 + 10 * sum.terms, too_varied);
  if (!(sum.size <= most_cancellation)) return std::nullopt;

  const double tail = std::clamp(sum.volume, 0.0, 1.0);
  const double shortfall = std::max(0.0, sum.moment) / static_cast<double>(dimensions + 1);
  return mirrored ? Split{1 - tail, tail, shortfall + limit - span / 2} : Split{tail, 1 - tail, shortfall};
}

Split split_many_uniforms(std::span<const Uniforms> ranges, double limit, Budget& budget) {
  std::vector<Piece> pieces;
  pieces.reserve(ranges.size());
  std::vector<Summand> summands;
  double mean = 0;
  double variance = 0;
  for (const auto& [width, count] : ranges) {
    summands.push_back({{&pieces.emplace_back(0, width, 1), 1}, width / 2, count});
    mean += static_cast<double>(count) * width / 2;
    variance += static_cast<double>(count) * width * width / 12;
  }
  // A uniform value's tails are no heavier than those of a normal one with its variance.
  const double radius = std::min(mean, std::sqrt(-2 * variance * std::log(negligible)));
  if (std::abs(limit - mean) >= radius) return limit > mean ? Split{1, 0, limit - mean} : Split{0, 1, 0};
  return FourierSeries{summands, radius, budget}.split(limit - mean);
}

}  // namespace battlecalc
