#include "framework/chance/probability.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/document/errors.hpp"

namespace battlecalc {

Probability::Probability(double value) : value_(std::clamp(value, 0.0, 1.0)) {
  constexpr double rounding = 1e-12;
  const bool in_range = value >= -rounding && value <= 1 + rounding;
  if (!in_range) throw BadInput(fmt::format("a chance must be from 0 to 1, not {}", value));
}

Probability Probability::clamped(double value) { return Probability{std::clamp(value, 0.0, 1.0)}; }

}  // namespace battlecalc
