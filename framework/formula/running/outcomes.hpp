#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "framework/chance/distribution.hpp"

namespace battlecalc::formula {

/// The joint chances of several numbers: a row of them for each outcome.
class Outcomes {
 public:
  explicit Outcomes(std::size_t width) : width_(width) {
    constexpr std::size_t usual_size = 16;
    values_.reserve(usual_size * width);
    chances_.reserve(usual_size);
  }
  /// The points of a discrete distribution.
  explicit Outcomes(const Distribution& single);

  std::size_t size() const { return chances_.size(); }
  double chance(std::size_t index) const { return chances_[index]; }
  std::span<const double> row(std::size_t index) const { return {values_.data() + index * width_, width_}; }

  void add(std::span<const double> row, double chance);
  /// The same with equal rows as one.
  Outcomes merged() const;

 private:
  std::size_t width_;
  std::vector<double> values_;
  std::vector<double> chances_;
};

}  // namespace battlecalc::formula
