#pragma once

#include <string>
#include <utility>
#include <vector>

#include "battlecalc/policy/concepts.hpp"

namespace siege {

/// A damage policy: a die that is rolled again, and added, for as long as it shows its top face.
/// That is a loop, which no formula can say.
struct ExplodingDie {
  battlecalc::Term sides;

  battlecalc::Distribution damage(const battlecalc::Context& context, const battlecalc::Modifiers&) const {
    constexpr double negligible = 1e-15;
    const auto top = static_cast<int>(sides(context));
    std::vector<battlecalc::Piece> totals;
    double banked = 0;
    for (double chance = 1; chance > negligible; banked += top) {
      chance /= top;
      for (int face = 1; face < top; ++face) totals.push_back({banked + face, banked + face, chance});
    }
    context.explain("Damage", [&] { return "an exploding d" + std::to_string(top); });
    return battlecalc::Distribution{std::move(totals)};
  }

  std::string describe() const { return "Damage is a die of " + sides.words() + " sides that explodes."; }
};

}  // namespace siege
