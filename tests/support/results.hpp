#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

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

/// Whether each sampled metric lies within six standard errors of the exact one. Means over an outcome
/// that was seen only a few times are passed over, since so few fights give no reliable error.
inline testing::AssertionResult agrees(const Result& sampled, const Result& exact) {
  const auto trials = static_cast<double>(sampled.trials);
  for (const Metric& metric : sampled.metrics) {
    const auto truth = exact.metrics[metric.name];
    if (!metric.value || !truth) continue;
    const bool of_a_rare_win = std::ranges::any_of(both_sides, [&](Side side) {
      return metric.name.starts_with(name_of(side)) &&
             *sampled.metrics[metric_name(side, "win")] * trials < 100;
    });
    const bool is_a_sampled_mean =
        !metric.interval && (metric.standard_error || metric.name.ends_with("_win"));
    if (is_a_sampled_mean && of_a_rare_win) continue;
    const double scale = std::max(1.0, std::abs(*truth));
    double room = 1e-7 * scale;
    if (metric.interval) room += 6 * std::sqrt(*truth * (1 - *truth) / trials) + 6 / trials;
    // An outcome too rare to be drawn leaves no trace in the standard error.
    if (!metric.interval) room += 6 * metric.standard_error.value_or(0) + 10 * scale / trials;
    if (!(std::abs(*metric.value - *truth) <= room)) {
      return testing::AssertionFailure()
             << metric.name << " is " << *metric.value << ", not within " << room << " of " << *truth;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace battlecalc
