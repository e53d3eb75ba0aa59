#include "framework/analysis/solve/boundary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "framework/document/errors.hpp"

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

/// The least and the most that a glance's margin may really be.
double at_least(const Probe& glance) {
  return glance.has_a_value() ? glance.margin - 3 * glance.error : -HUGE_VAL;
}
double at_most(const Probe& glance) {
  return glance.has_a_value() ? glance.margin + 3 * glance.error : -HUGE_VAL;
}

class StraySearch {
 public:
  StraySearch(const Prober& glance, const Prober& probe, std::size_t most_glances)
      : glance_(glance), probe_(probe), glances_left_(most_glances) {}

  std::optional<Boundary> farthest(const std::vector<std::int64_t>& places) {
    const ProbedPoints points = glance_at(places);
    std::vector<double> worst_before{HUGE_VAL};
    for (const ProbedPoint& point : points)
      worst_before.push_back(std::min(worst_before.back(), at_most(point.probe)));
    const auto highest =
        std::ranges::max_element(points, {}, [](const ProbedPoint& point) { return at_least(point.probe); });

    for (std::size_t i = points.size(); i-- > 1;) {
      const Probe& here = points[i].probe;
      // Where the metric only falls away, a sampled glance may seem to meet the target by luck.
      const bool may_meet =
          here.error == 0 ? point_meets(points[i]) : at_most(here) >= 0 && at_least(here) > worst_before[i];
      if (may_meet && meets(places[i])) {
        while (i + 1 < points.size() && meets(places[i + 1])) ++i;
        return i + 1 < points.size() ? bisect(places[i], places[i + 1], probe_)
                                     : Boundary{.inside = places[i]};
      }
      if (i + 1 == points.size() || !may_hide_a_peak(&points[i], &points[i] == &*highest)) continue;
      constexpr std::int64_t parts = 16;
      const std::optional<Boundary> found = farthest(points_between(places[i - 1], places[i + 1], parts));
      if (found && found->outside) return found;
    }
    return std::nullopt;
  }

 private:
  bool meets(std::int64_t place) const { return probe_(place).verdict == Probe::Verdict::meets; }

  ProbedPoints glance_at(const std::vector<std::int64_t>& places) {
    if (places.size() > glances_left_) {
      throw Refusal(
          "the metric rises and falls too often to be sure of the answer; give a narrower range, or one with "
          "a step");
    }
    glances_left_ -= places.size();
    ProbedPoints points;
    for (const std::int64_t at : places) points.push_back({at, glance_(at)});
    return points;
  }

  /// Whether a point stands above both its neighbours, and one like it in between might reach the target.
  static bool may_hide_a_peak(const ProbedPoint* point, bool is_highest) {
    const Probe& before = (point - 1)->probe;
    const Probe& after = (point + 1)->probe;
    if (std::abs((point + 1)->at - (point - 1)->at) <= 2 || !before.has_a_value() || !after.has_a_value())
      return false;
    const double margin = point->probe.margin;
    if (at_least(point->probe) <= std::max(at_most(before), at_most(after)) + 1e-9 * (1 + std::abs(margin)))
      return false;
    return is_highest || 2 * margin >= std::min(before.margin, after.margin);
  }

  const Prober& glance_;
  const Prober& probe_;
  std::size_t glances_left_;
};

}  // namespace

std::optional<Boundary> find_stray(const std::vector<std::int64_t>& places, const Prober& glance,
                                   const Prober& probe, std::size_t most_glances) {
  return StraySearch{glance, probe, most_glances}.farthest(places);
}

std::vector<std::int64_t> points_between(std::int64_t from, std::int64_t to, std::int64_t parts) {
  parts = std::min(parts, std::abs(to - from));
  std::vector<std::int64_t> points{from};
  for (std::int64_t part = 1; part <= parts; ++part) points.push_back(from + (to - from) * part / parts);
  return points;
}

std::optional<Boundary> find_boundary(const std::vector<std::int64_t>& grid, const Prober& probe,
                                      bool greatest_if_flat) {
  const ProbedPoints points = scan(grid, probe);
  const auto first = std::ranges::find_if(points, point_meets);
  if (first == points.end()) return std::nullopt;

  const auto last = std::find_if_not(first, points.end(), point_meets) - 1;
  if (less_is_better(points, first, last, greatest_if_flat)) {
    const bool at_end = last + 1 == points.end() || points.back().probe.verdict == Probe::Verdict::too_far;
    return at_end ? Boundary{.inside = last->at, .greatest = true} : bisect(last->at, (last + 1)->at, probe);
  }
  return first == points.begin() ? Boundary{.inside = first->at} : bisect(first->at, (first - 1)->at, probe);
}

}  // namespace battlecalc
