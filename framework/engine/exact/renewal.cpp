#include "framework/engine/exact/renewal.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace battlecalc {
namespace {

/// The mean hits is the sum, over the totals below lethal, of the chance of ever being at that total.
/// Each such chance is an average of those just before it, so once a run of them has settled, all have.
double sum_of_visits(const Hits& hits, double lethal, Budget& budget) {
  std::int64_t unit = 0;
  for (const Piece& piece : hits.damage.pieces()) unit = std::gcd(unit, static_cast<std::int64_t>(piece.low));
  const auto size = static_cast<double>(unit);
  const auto longest = static_cast<std::int64_t>(hits.max / size);
  const auto totals = static_cast<std::int64_t>(std::ceil(lethal / size));
  const double settled_chance = size / hits.mean;

  std::vector<double> ring(static_cast<std::size_t>(longest + 1));
  const auto at = [&](std::int64_t total) -> double& {
    return ring[static_cast<std::size_t>(total) % ring.size()];
  };
  at(0) = 1;
  double sum = 0;
  std::int64_t total = 0;
  for (std::int64_t settled = 0; total < totals && settled < longest; ++total) {
    budget.spend(8 * static_cast<double>(hits.damage.pieces().size()), too_varied);
    const double chance = std::exchange(at(total), 0);
    sum += chance;
    settled = std::abs(chance - settled_chance) < 1e-10 * settled_chance ? settled + 1 : 0;
    for (const Piece& piece : hits.damage.pieces()) {
      at(total + static_cast<std::int64_t>(piece.low / size)) += chance * piece.chance;
    }
  }
  return sum + static_cast<double>(totals - total) * settled_chance;
}

}  // namespace

Interval mean_hits_bounds(const Hits& hits, double lethal) {
  const double least = lethal / hits.mean;
  return {least, least + 1 + hits.variance / hits.mean / hits.mean};
}

std::optional<double> mean_hits_in_a_long_fight(const Hits& hits, double lethal, Budget& budget) {
  const Interval bounds = mean_hits_bounds(hits, lethal);
  if (hits.variance == 0 && bounds.low < 1e15) return std::nullopt;
  if (!(bounds.high - bounds.low > 2e-8 * bounds.low)) return std::midpoint(bounds.low, bounds.high);

  const double hits_to_settle = 2 * hits.mean * hits.mean / hits.variance;
  const bool settles_early = bounds.low > 1000 + 10 * hits_to_settle;
  if (settles_early && hits.max <= 1e5 && hits.damage.is_whole()) return sum_of_visits(hits, lethal, budget);
  return std::nullopt;
}

}  // namespace battlecalc
