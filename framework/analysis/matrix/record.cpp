#include "framework/analysis/matrix/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace battlecalc {

void Record::add(const Figures& figures, std::optional<double> merit, bool is_mirror) {
  if (!figures.method) {
    if (failed_++ == 0) first_problem_ = figures.problem;
    return;
  }
  // A metric is undefined where its unit never wins, which is worse than any value.
  scores_.push_back(merit.value_or(std::numeric_limits<double>::lowest()));
  largest_error_ = std::max(largest_error_, figures.metrics.front().standard_error.value_or(0));
  if (is_mirror) return;
  ++counted_;
  sampled_ = sampled_ || figures.method == Method::simulate;
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    const auto& [value, error] = figures.metrics[i];
    if (!value) continue;
    sums_[i] = {.values = sums_[i].values + *value,
                .errors = sums_[i].errors + error.value_or(0),
                .count = sums_[i].count + 1,
                .sampled = sums_[i].sampled || error.has_value()};
  }
  for (const Outcome outcome : all_outcomes) outcomes_[outcome] += figures.outcomes[outcome];
}

Figures Record::means() const {
  Figures means{.problem = first_problem_};
  if (counted_ > 0) {
    means.method = sampled_ ? Method::simulate : Method::exact;
    for (const Outcome outcome : all_outcomes)
      means.outcomes[outcome] = outcomes_[outcome] / static_cast<double>(counted_);
    if (failed_ > 0)
      means.problem = fmt::format("no answer in {} of its matchups: {}", failed_, first_problem_);
  }
  for (const Sum& sum : sums_) {
    Figures::Figure& mean = means.metrics.emplace_back();
    if (sum.count > 0) mean.value = sum.values / static_cast<double>(sum.count);
    // The matchups share random numbers, so only the mean of their errors is sure to bound this one.
    if (sum.sampled) mean.standard_error = sum.errors / static_cast<double>(sum.count);
  }
  return means;
}

bool Record::dominates(const Record& other) const {
  if (failed_ > 0 || other.failed_ > 0) return false;
  constexpr double exact_tolerance = 1e-7;
  const double noise = 2 * (largest_error_ + other.largest_error_);
  bool better_once = false;
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    const double lead = scores_[i] - other.scores_[i];
    if (lead < -exact_tolerance) return false;
    better_once = better_once || lead > exact_tolerance + noise;
  }
  return better_once;
}

}  // namespace battlecalc
