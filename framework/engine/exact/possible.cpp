#include "framework/engine/exact/possible.hpp"

#include <algorithm>
#include <cmath>

namespace battlecalc {
namespace {

constexpr double edge_rounding = 1e-15;

std::int64_t fewest_attacks(const Offence& offence) {
  const double greatest = offence.damage.max();
  const bool is_reached =
      std::ranges::any_of(offence.damage.pieces(), [&](const Piece& piece) { return piece.low == greatest; });
  const double ratio = std::min(offence.lethal / greatest, 1e18);
  // The very top of a range has no chance.
  return static_cast<std::int64_t>(is_reached ? std::ceil(ratio)
                                              : std::floor(ratio * (1 + edge_rounding)) + 1);
}

}  // namespace

bool is_possible(Outcome outcome, const PreparedRace& prepared, const Timeline& timeline) {
  const auto spares = [&](Side side, Tick before) {
    const Offence& offence = prepared.offences[side];
    const auto attacks = static_cast<double>(timeline.attacks_before(side, before));
    return !offence.target_falls || attacks * offence.damage.min() < offence.lethal * (1 - edge_rounding);
  };
  if (outcome == Outcome::unfinished) {
    return timeline.end() != Timeline::never && spares(Side::attacker, timeline.end()) &&
           spares(Side::defender, timeline.end());
  }
  PerSide<Tick> earliest_kill{Timeline::never, Timeline::never};
  for (const Side side : both_sides) {
    if (prepared.can_kill(side, timeline))
      earliest_kill[side] = timeline.tick_of(side, fewest_attacks(prepared.offences[side]));
  }
  if (outcome == Outcome::draw) {
    // Only the first moment at which both may fall is tried.
    const Tick tick = std::max(earliest_kill.attacker, earliest_kill.defender);
    return tick < timeline.end() &&
           std::ranges::all_of(
               both_sides,
               [&](Side side) {
                 return timeline.tick_of(side, timeline.attacks_before(side, tick) + 1) == tick &&
                        spares(side, tick);
               });
  }
  const Side winner = outcome == Outcome::attacker_win ? Side::attacker : Side::defender;
  return earliest_kill[winner] < timeline.end() && spares(opponent(winner), earliest_kill[winner] + 1);
}

}  // namespace battlecalc
