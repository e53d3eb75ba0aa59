#include "battlecalc/model/battle.hpp"

#include <algorithm>
#include <cmath>

namespace battlecalc {

double lethal_damage(double health, const Distribution& damage) {
  const bool has_fixed_fraction = std::ranges::any_of(damage.pieces(), [](const Piece& piece) {
    return piece.is_point() && piece.low != std::floor(piece.low);
  });
  return has_fixed_fraction ? health * (1 - rounding_slack) : health;
}

}  // namespace battlecalc
