#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "framework/analysis/common/figures.hpp"

namespace battlecalc {

/// How one entrant of a matrix has done, over the matchups that it is told of.
class Standing {
 public:
  /// `sign` is 1 if more of the first metric is better for the entrant, and otherwise -1.
  Standing(std::size_t metrics, double sign) : sums_(metrics), sign_(sign) {}

  void add(const Figures& figures);

  /// Each metric's mean over the matchups in which it is defined.
  Figures means() const;
  /// Whether the first metric was undefined in some matchups but not all.
  bool has_gaps() const;
  /// Whether it does at least as well as `other` against every opponent, and surely better against one.
  bool dominates(const Standing& other) const;

 private:
  struct Sum {
    double values = 0;
    double errors = 0;
    std::int64_t count = 0;
    bool sampled = false;
  };

  std::vector<Sum> sums_;
  double sign_;
  std::vector<double> scores_;  ///< For each matchup with an answer; more is better.
  double largest_error_ = 0;
  bool sampled_ = false;
  std::int64_t failed_ = 0;
  std::string first_problem_;
};

}  // namespace battlecalc
