#pragma once

#include <optional>
#include <string_view>

#include "framework/model/table.hpp"

namespace battlecalc {

/// A side's chance to win, with a draw as half.
double score_of(const PerOutcome<double>& outcomes, Side side);

/// Whether a side can lower the metric just by falling sooner: `duration`, and its percentiles.
bool is_cut_short_by_a_loss(const MetricInfo& metric);

/// The time that one win takes, with the fights lost on the way. Empty for a side that never wins.
std::optional<double> duration_per_win(std::optional<double> duration, const PerOutcome<double>& outcomes,
                                       Side side);

Column duration_per_win_column(const MetricInfo& duration);

inline constexpr std::string_view ranked_by_time_per_win =
    "The ranking is by the time for each win, so that falling quickly does not pass for speed.";

}  // namespace battlecalc
