#include "framework/analysis/common/score.hpp"

namespace battlecalc {

double score_of(const PerOutcome<double>& outcomes, Side side) {
  return outcomes[win_of(side)] + outcomes[Outcome::draw] / 2;
}

bool is_cut_short_by_a_loss(const MetricInfo& metric) {
  const auto percentile = detail::read_percentile(metric.name);
  return (percentile ? percentile->distribution : metric.name) == "duration";
}

std::optional<double> duration_per_win(std::optional<double> duration, const PerOutcome<double>& outcomes,
                                       Side side) {
  constexpr double least_that_counts = 1e-12;
  const double wins = score_of(outcomes, side);
  return duration && wins >= least_that_counts ? std::optional(*duration / wins) : std::nullopt;
}

Column duration_per_win_column(const MetricInfo& duration) {
  return {.name = "duration_per_win",
          .label = "Time for each win",
          .quantity = Quantity::duration,
          .unit = duration.unit,
          .better = Better::lower,
          .help = "The duration divided by the chance to win"};
}

}  // namespace battlecalc
