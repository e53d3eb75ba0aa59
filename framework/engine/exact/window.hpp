#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

namespace battlecalc {

/// The exact solver drops chances below this, where they trail off. It is far below the 1e-7 promised.
inline constexpr double negligible = 1e-18;

/// The chances of consecutive whole numbers. Those outside are negligible.
struct Window {
  std::int64_t first = 0;
  std::vector<double> chances{1};

  std::int64_t end() const { return first + std::ssize(chances); }
  /// Drops the cells at either end that are at most `floor`.
  void trim(double floor);
};

/// Calls `visit(successes, chance)` in rising order for each likely count of successes in `tries`.
/// It works outward from the mode by ratios, which neither underflows nor cancels.
template <std::invocable<std::int64_t, double> Visit>
void for_each_binomial(std::int64_t tries, double success, double failure, const Visit& visit) {
  if (failure <= 0 || tries == 0) return visit(tries, 1.0);
  const double odds = success / failure;
  const auto rise = [&](std::int64_t count) {
    return odds * static_cast<double>(tries - count) / static_cast<double>(count + 1);
  };
  const auto mode = std::min(tries, static_cast<std::int64_t>(static_cast<double>(tries + 1) * success));
  constexpr double floor = negligible / 100;
  double total = 1;
  std::int64_t last = mode;
  for (double weight = 1; last < tries && weight > floor; total += weight) weight *= rise(last++);
  std::int64_t count = mode;
  double weight = 1;
  for (; count > 0 && weight > floor; total += weight) weight /= rise(--count);
  for (weight /= total; count <= last; weight *= rise(count++)) visit(count, weight);
}

}  // namespace battlecalc
