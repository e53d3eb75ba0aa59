#include "framework/chance/rounding.hpp"

namespace battlecalc {

double snap_unless_tiny(double value) {
  const double snapped = snap_to_whole(value);
  return snapped == 0 ? value + 0.0 : snapped;
}

// The convergents of a continued fraction are the best approximations for their size.
std::optional<Fraction> as_fraction(double value, double error) {
  constexpr double accidents = 0.01;
  Fraction before{1, 0};
  Fraction fraction{std::floor(value), 1};
  for (double rest = value - fraction.top; fraction.bottom * fraction.bottom * error <= accidents;) {
    if (std::abs(fraction.top / fraction.bottom - value) <= error) return fraction;
    if (rest == 0) break;
    const double term = std::floor(1 / rest);
    rest = 1 / rest - term;
    const Fraction next{term * fraction.top + before.top, term * fraction.bottom + before.bottom};
    before = fraction;
    fraction = next;
  }
  return std::nullopt;
}

double tidy_fractional_sum(double total, double change, double scale) {
  const double sum = total + change;
  // The total is tidy already, but the change may come from a formula of several steps.
  const double error = 3e-16 * (std::abs(total) + std::abs(sum)) + 2e-15 * std::abs(change);
  if (const auto fraction = as_fraction(sum, error)) return fraction->top / fraction->bottom + 0.0;
  const double grid = std::pow(10.0, std::clamp(13 - std::ceil(std::log10(scale)), 0.0, 300.0));
  return (std::rint(total * grid) + std::rint(change * grid)) / grid + 0.0;
}

}  // namespace battlecalc
