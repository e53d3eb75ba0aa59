#include "framework/analysis/solve/boundary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace battlecalc {
namespace {

struct ProbedPoint {
  std::int64_t at;
  Probe probe;
};

using ProbedPoints = std::vector<ProbedPoint>;

bool point_meets(const ProbedPoint& point) { return point.probe.verdict == Probe::Verdict::meets; }
bool point_misses(const ProbedPoint& point) { return point.probe.verdict == Probe::Verdict::misses; }
bool point_is_undefined(const ProbedPoint& point) { return point.probe.verdict == Probe::Verdict::undefined; }

/// The points as far as the first that settles the direction, since higher ones tend to cost more.
ProbedPoints scan(const std::vector<std::int64_t>& grid, const Prober& probe) {
  ProbedPoints points;
  bool met = false;
  bool missed = false;
  for (const std::int64_t at : grid) {
    const ProbedPoint& point = points.emplace_back(ProbedPoint{at, probe(at)});
    met = met || point_meets(point);
    missed = missed || point_misses(point);
    if (point.probe.verdict == Probe::Verdict::too_far || (met && (missed || !point_meets(point)))) break;
  }
  return points;
}

Boundary bisect(std::int64_t inside, std::int64_t outside, const Prober& probe) {
  while (std::abs(inside - outside) > 1) {
    const std::int64_t middle = std::midpoint(inside, outside);
    (probe(middle).verdict == Probe::Verdict::meets ? inside : outside) = middle;
  }
  return {.inside = inside, .outside = outside, .greatest = inside < outside};
}

/// Closer points around the nearest miss, if the metric peaks there and so may meet the target in between.
std::vector<std::int64_t> points_around_peak(ProbedPoints points) {
  constexpr std::int64_t parts = 8;
  std::erase_if(points, std::not_fn(point_misses));
  const auto peak =
      std::ranges::max_element(points, {}, [](const ProbedPoint& point) { return point.probe.margin; });
  if (peak == points.end() || peak == points.begin() || peak + 1 == points.end()) return {};
  const ProbedPoint& below = *(peak - 1);
  const ProbedPoint& above = *(peak + 1);
  if (above.probe.margin == peak->probe.margin || above.at - below.at <= 2) return {};
  return points_between(below.at, above.at, parts);
}

/// Whether less is better, given the run of points from `first` to `last` that meet the target.
bool less_is_better(const ProbedPoints& points, ProbedPoints::const_iterator first,
                    ProbedPoints::const_iterator last, bool greatest_if_flat) {
  if (std::ranges::any_of(points, point_misses)) return point_misses(points.back());
  const bool undefined_below = std::any_of(points.begin(), first, point_is_undefined);
  const bool undefined_above = point_is_undefined(points.back());
  if (undefined_below != undefined_above) return undefined_above;
  const double trend = last->probe.margin - first->probe.margin;
  return std::abs(trend) < 1e-9 ? greatest_if_flat : trend < 0;
}

}  // namespace

std::vector<std::int64_t> points_between(std::int64_t from, std::int64_t to, std::int64_t parts) {
  parts = std::min(parts, to - from);
  std::vector<std::int64_t> points{from};
  for (std::int64_t part = 1; part <= parts; ++part) points.push_back(from + (to - from) * part / parts);
  return points;
}

std::optional<Boundary> find_boundary(const std::vector<std::int64_t>& grid, const Prober& probe,
                                      bool greatest_if_flat) {
  const ProbedPoints points = scan(grid, probe);
  const auto first = std::ranges::find_if(points, point_meets);
  if (first == points.end()) {
    const std::vector<std::int64_t> closer = points_around_peak(points);
    return closer.empty() ? std::nullopt : find_boundary(closer, probe, greatest_if_flat);
  }

  const auto last = std::find_if_not(first, points.end(), point_meets) - 1;
  if (less_is_better(points, first, last, greatest_if_flat)) {
    const bool at_end = last + 1 == points.end() || points.back().probe.verdict == Probe::Verdict::too_far;
    return at_end ? Boundary{.inside = last->at, .greatest = true} : bisect(last->at, (last + 1)->at, probe);
  }
  return first == points.begin() ? Boundary{.inside = first->at} : bisect(first->at, (first - 1)->at, probe);
}

}  // namespace battlecalc
