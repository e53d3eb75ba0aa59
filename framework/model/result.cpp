#include "framework/model/result.hpp"

#include <algorithm>

namespace battlecalc {

std::optional<double> Histogram::quantile(double share) const {
  constexpr double rounding = 1e-12;
  double so_far = 0;
  for (const Piece& bin : bins) {
    so_far += bin.chance;
    if (so_far >= share - rounding) return bin.high;
  }
  return std::nullopt;
}

const Histogram* Result::distribution(std::string_view name) const {
  const auto histogram = std::ranges::find(distributions, name, &Histogram::name);
  return histogram == distributions.end() ? nullptr : &*histogram;
}

}  // namespace battlecalc
