#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "bench/baseline/plain_loops.hpp"

namespace battlecalc::plain {

// Scores only rise, so each pair of them is solved after all that are higher.
double pig(int goal) {
  const auto size = static_cast<std::size_t>(goal);
  std::vector<double> at_start(size * size);  // Of a turn, by the roller's score and then the other's.
  std::vector<double> by_pot(size + 6);
  const auto improve = [&](std::size_t own, std::size_t other) {
    std::fill_n(&by_pot[size - own], 6, 1);
    const double after_a_one = 1 - at_start[other * size + own];
    for (std::size_t pot = size - own; pot-- > 0;) {
      double rolling = after_a_one;
      for (std::size_t face = 2; face <= 6; ++face) rolling += by_pot[pot + face];
      by_pot[pot] = std::max(rolling / 6, pot > 0 ? 1 - at_start[other * size + own + pot] : 0);
    }
    const double change = std::abs(by_pot.front() - at_start[own * size + other]);
    at_start[own * size + other] = by_pot.front();
    return change;
  };
  for (std::size_t high = size; high-- > 0;) {
    for (std::size_t low = high + 1; low-- > 0;) {
      while (improve(high, low) + improve(low, high) > 1e-13) {
      }
    }
  }
  return at_start.front();
}

}  // namespace battlecalc::plain
