#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "framework/model/result.hpp"

namespace battlecalc {

inline bool same_bits(const Result& left, const Result& right) {
  const auto same_metric = [](const Metric& a, const Metric& b) {
    return a.name == b.name && a.value == b.value && a.standard_error == b.standard_error;
  };
  const auto same_histogram = [](const Histogram& a, const Histogram& b) {
    return a.bins == b.bins && a.omitted == b.omitted;
  };
  return std::ranges::equal(left.metrics, right.metrics, same_metric) &&
         std::ranges::equal(left.distributions, right.distributions, same_histogram);
}

/// Whether so few trials cannot be held to the exact answer on this metric.
inline bool is_beyond_sampling(const Metric& metric, const Result& sampled, const Result& exact) {
  const auto trials = static_cast<double>(sampled.trials);
  if (!exact.metrics[metric.name]) {
    // One endless fight leaves a mean with no value, and may be too rare to be drawn. The chance of that is
    // not known for a time to kill, which has a fight of its own.
    const double endless = *exact.metrics["unfinished"] * trials;
    return !metric.value || metric.name.ends_with("_time_to_kill") || (endless > 0 && endless < 15);
  }
  const auto has_wins_under = [&](double count) {
    return std::ranges::any_of(both_sides, [&](Side side) {
      return metric.name.starts_with(name_of(side)) &&
             *sampled.metrics[metric_name(side, "win")] * trials < count;
    });
  };
  const bool is_over_wins = !metric.interval && metric.name.ends_with("_win");
  if (!metric.value) return is_over_wins && has_wins_under(0.5);
  // An outcome that was seen only a few times gives no reliable error.
  return (is_over_wins || (!metric.interval && metric.standard_error)) && has_wins_under(100);
}

/// Whether a sampled percentile is one of the exact distribution, at a share that the trials cannot tell from
/// its own. Where the chances add up to just that share, either value beside it is right.
inline bool is_near_percentile(const Metric& metric, const Result& exact, double trials) {
  const std::size_t mark = metric.name.rfind("_p");
  const auto spread = std::ranges::find(exact.distributions, metric.name.substr(0, mark), &Histogram::name);
  if (mark == std::string::npos || spread == exact.distributions.end()) return false;
  const double share = std::atof(metric.name.c_str() + mark + 2) / 100;
  const double room = 6 * std::sqrt(share * (1 - share) / trials);
  const auto least = spread->quantile(std::max(share - room, 1e-9));
  const auto most = spread->quantile(std::min(share + room, 1 - 1e-9));
  return least && most && *least <= *metric.value && *metric.value <= *most;
}

/// Whether each sampled metric lies within six standard errors of the exact one, and has a value where that
/// has.
inline testing::AssertionResult agrees(const Result& sampled, const Result& exact) {
  const auto trials = static_cast<double>(sampled.trials);
  if (!std::ranges::is_permutation(sampled.metrics, exact.metrics, {}, &Metric::name, &Metric::name))
    return testing::AssertionFailure() << "they do not have the same metrics";
  for (const Metric& metric : sampled.metrics) {
    if (is_beyond_sampling(metric, sampled, exact)) continue;
    const auto truth = exact.metrics[metric.name];
    if (!metric.value || !truth) {
      return testing::AssertionFailure()
             << metric.name << " has a value only when it is " << (truth ? "solved" : "sampled");
    }
    const double scale = std::max(1.0, std::abs(*truth));
    double room = 1e-7 * scale;
    if (metric.interval) room += 6 * std::sqrt(*truth * (1 - *truth) / trials) + 6 / trials;
    // An outcome too rare to be drawn leaves no trace in the standard error.
    if (!metric.interval) room += 6 * metric.standard_error.value_or(0) + 10 * scale / trials;
    if (!(std::abs(*metric.value - *truth) <= room) && !is_near_percentile(metric, exact, trials)) {
      return testing::AssertionFailure()
             << metric.name << " is " << *metric.value << ", not within " << room << " of " << *truth;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace battlecalc
