#pragma once

#include <cstdint>
#include <vector>

#include "framework/model/side.hpp"
#include "rulesets/theresmore-game/line.hpp"

namespace battlecalc::theresmore_game {

/// An army in the field. It points into the Army that it was mustered from.
struct Host {
  Line line{};
  std::vector<std::size_t> striking{};

  std::int64_t soldiers() const;
  std::int64_t lost() const;
  double defence_left() const;
};

using Battlefield = PerSide<Host>;

Host muster(const Army& army);

/// If both sides are gone, the enemy has won.
constexpr Outcome outcome_of(PerSide<std::int64_t> soldiers) {
  return soldiers.attacker == 0 ? Outcome::defender_win : outcome_when({true, soldiers.defender > 0});
}

struct RoundsFought {
  std::int64_t count = 1;
  PerSide<double> strikes{};
  PerSide<Casualties> taken{};

  bool hurt_no_one() const { return taken.attacker.damage == 0 && taken.defender.damage == 0; }
};

/// Fights one round. If no one falls in it, a stretch of the like rounds that follow is fought too.
RoundsFought fight_on(Battlefield& field);

}  // namespace battlecalc::theresmore_game
