#include "framework/engine/exact/hit_sum.hpp"

#include <algorithm>
#include <cmath>

#include "framework/engine/exact/window.hpp"

namespace battlecalc {
namespace {

bool is_miss(const Piece& piece) { return piece.high == 0; }

Distribution without_misses(const Distribution& attack) {
  if (!is_miss(attack.pieces().front())) return attack;
  return Distribution{std::vector(attack.pieces().begin() + 1, attack.pieces().end())};
}

}  // namespace

Hits::Hits(const Distribution& attack)
    : damage(without_misses(attack)),
      chance(0),
      miss_chance(0),
      mean(damage.mean()),
      variance(damage.variance()),
      min(damage.min()),
      max(damage.max()) {
  for (const Piece& piece : attack.pieces()) (is_miss(piece) ? miss_chance : chance) += piece.chance;
  if (miss_chance == 0) chance = 1;
}

Interval Hits::reach(std::int64_t count) const {
  const double rarity = -std::log(negligible);
  const auto n = static_cast<double>(count);
  const double by_variance = std::sqrt(2 * n * variance * rarity);
  const double by_range = (max - min) * std::sqrt(n * rarity / 2);
  const auto deviation = [&](double extreme) {
    return std::min(by_range, by_variance + 2 * extreme * rarity / 3);
  };
  return {std::max(n * min, n * mean - deviation(mean - min)),
          std::min(n * max, n * mean + deviation(max - mean))};
}

}  // namespace battlecalc
