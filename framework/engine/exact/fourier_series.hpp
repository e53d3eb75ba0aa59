#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <vector>

#include "framework/engine/exact/hit_sum.hpp"

namespace battlecalc {

/// `count` independent values, each a mixture of `pieces` whose mean is `centre`.
struct Summand {
  std::span<const Piece> pieces;
  double centre;
  std::int64_t count;
};

/// The distribution of a sum, from its characteristic function. The terms shrink faster the more values
/// there are, and none is large, so the error stays near 1e-15 however long the fight.
class FourierSeries {
 public:
  /// The sum lies within `radius` of its mean.
  FourierSeries(std::span<const Summand> summands, double radius, Budget& budget);

  /// How many terms it would take; infinite if points keep it from converging.
  static double terms_needed(std::span<const Summand> summands, double radius);

  /// Against a limit that is this far above the mean.
  Split split(double offset) const;
  double terms() const { return static_cast<double>(coefficients_.size()); }

 private:
  double radius_;
  std::vector<std::complex<double>> coefficients_;
};

}  // namespace battlecalc
