#pragma once

#include "framework/model/metrics.hpp"

namespace battlecalc {

/// Half the time, but for rounding error.
inline constexpr double least_win_that_counts = 0.5 - 1e-9;

/// A side's chance to win, with a draw or an unfinished fight as half.
double score_of(const PerOutcome<double>& outcomes, Side side);

bool is_a_win_chance(const MetricInfo& metric);
bool is_mean_over_wins(const MetricInfo& metric);

/// Whether `side` could do well by this metric without winning: by falling quickly or cheaply, or in the
/// few fights that it wins by luck. Such a figure counts only with `least_win_that_counts`.
bool is_flattered_by_losing(const MetricInfo& metric, bool wants_less, Side side);

}  // namespace battlecalc
