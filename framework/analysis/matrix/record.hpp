#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "framework/analysis/common/figures.hpp"

namespace battlecalc {

/// How one entrant of a matrix has done, over the matchups that it is told of.
class Record {
 public:
  explicit Record(std::size_t metrics) : sums_(metrics) {}

  /// `merit` is how good the matchup was for the entrant; more is better. A mirror match says nothing of
  /// strength, so it has no part in the means, though `dominates` compares it with how others do there.
  void add(const Figures& figures, std::optional<double> merit, bool is_mirror);

  /// Each metric's mean over the matchups in which it is defined.
  Figures means() const;
  /// In how many matchups the first metric was undefined.
  std::int64_t gaps() const { return counted_ - sums_.front().count; }
  /// In how many matchups the fight had no answer.
  std::int64_t failures() const { return failed_; }
  /// Whether the gaps were some but not all.
  bool has_gaps() const { return gaps() > 0 && sums_.front().count > 0; }
  /// Whether it does at least as well as `other` against every opponent, and surely better against one.
  bool dominates(const Record& other) const;

 private:
  struct Sum {
    double values = 0;
    double errors = 0;
    std::int64_t count = 0;
    bool sampled = false;
  };

  std::vector<Sum> sums_;
  PerOutcome<double> outcomes_{};
  std::vector<double> scores_;  ///< For each matchup with an answer; more is better.
  std::int64_t counted_ = 0;
  double largest_error_ = 0;
  bool sampled_ = false;
  std::int64_t failed_ = 0;
  std::string first_problem_;
};

}  // namespace battlecalc
