#include "framework/analysis/solve/boundary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace battlecalc {
namespace {

struct Rung {
  std::int64_t at;
  Probe probe;
};

using Rungs = std::vector<Rung>;

bool rung_meets(const Rung& rung) { return rung.probe.verdict == Probe::Verdict::meets; }
bool rung_misses(const Rung& rung) { return rung.probe.verdict == Probe::Verdict::misses; }
bool rung_is_undefined(const Rung& rung) { return rung.probe.verdict == Probe::Verdict::undefined; }

/// The rungs as far as the first that settles the direction, since higher ones tend to cost more.
Rungs climb(const std::vector<std::int64_t>& ladder, const Prober& probe) {
  Rungs rungs;
  bool met = false;
  bool missed = false;
  for (const std::int64_t at : ladder) {
    const Rung& rung = rungs.emplace_back(Rung{at, probe(at)});
    met = met || rung_meets(rung);
    missed = missed || rung_misses(rung);
    if (rung.probe.verdict == Probe::Verdict::too_far || (met && (missed || !rung_meets(rung)))) break;
  }
  return rungs;
}

Boundary bisect(std::int64_t inside, std::int64_t outside, const Prober& probe) {
  while (std::abs(inside - outside) > 1) {
    const std::int64_t middle = std::midpoint(inside, outside);
    (probe(middle).verdict == Probe::Verdict::meets ? inside : outside) = middle;
  }
  return {.inside = inside, .outside = outside, .greatest = inside < outside};
}

/// Closer rungs around the nearest miss, if the metric peaks there and so may meet the target in between.
std::vector<std::int64_t> rungs_around_peak(Rungs rungs) {
  constexpr std::int64_t parts = 8;
  std::erase_if(rungs, std::not_fn(rung_misses));
  const auto peak = std::ranges::max_element(rungs, {}, [](const Rung& rung) { return rung.probe.margin; });
  if (peak == rungs.end() || peak == rungs.begin() || peak + 1 == rungs.end()) return {};
  const Rung& below = *(peak - 1);
  const Rung& above = *(peak + 1);
  if (above.probe.margin == peak->probe.margin || above.at - below.at <= 2) return {};
  return rungs_between(below.at, above.at, parts);
}

/// Whether less is better, given the run of rungs from `first` to `last` that meet the target.
bool less_is_better(const Rungs& rungs, Rungs::const_iterator first, Rungs::const_iterator last,
                    bool greatest_if_flat) {
  if (std::ranges::any_of(rungs, rung_misses)) return rung_misses(rungs.back());
  const bool undefined_below = std::any_of(rungs.begin(), first, rung_is_undefined);
  const bool undefined_above = rung_is_undefined(rungs.back());
  if (undefined_below != undefined_above) return undefined_above;
  const double trend = last->probe.margin - first->probe.margin;
  return std::abs(trend) < 1e-9 ? greatest_if_flat : trend < 0;
}

}  // namespace

std::vector<std::int64_t> rungs_between(std::int64_t from, std::int64_t to, std::int64_t parts) {
  parts = std::min(parts, to - from);
  std::vector<std::int64_t> rungs{from};
  for (std::int64_t part = 1; part <= parts; ++part) rungs.push_back(from + (to - from) * part / parts);
  return rungs;
}

std::optional<Boundary> find_boundary(const std::vector<std::int64_t>& ladder, const Prober& probe,
                                      bool greatest_if_flat) {
  const Rungs rungs = climb(ladder, probe);
  const auto first = std::ranges::find_if(rungs, rung_meets);
  if (first == rungs.end()) {
    const std::vector<std::int64_t> closer = rungs_around_peak(rungs);
    return closer.empty() ? std::nullopt : find_boundary(closer, probe, greatest_if_flat);
  }

  const auto last = std::find_if_not(first, rungs.end(), rung_meets) - 1;
  if (less_is_better(rungs, first, last, greatest_if_flat)) {
    const bool at_end = last + 1 == rungs.end() || rungs.back().probe.verdict == Probe::Verdict::too_far;
    return at_end ? Boundary{.inside = last->at, .greatest = true} : bisect(last->at, (last + 1)->at, probe);
  }
  return first == rungs.begin() ? Boundary{.inside = first->at} : bisect(first->at, (first - 1)->at, probe);
}

}  // namespace battlecalc
