#include "framework/engine/race/prepared_race.hpp"

#include <algorithm>
#include <cmath>

#include "framework/chance/rounding.hpp"

namespace battlecalc {
namespace {

/// The total of `damage` that fells a unit.
double lethal_damage(double health, const Distribution& damage) {
  const bool has_fixed_fraction = std::ranges::any_of(damage.pieces(), [](const Piece& piece) {
    return piece.is_point() && piece.low != std::floor(piece.low);
  });
  return has_fixed_fraction ? health * (1 - lethal_slack) : health;
}

Offence offence_of(Side side, const Race& race, bool has_fine_bins) {
  Distribution damage = race.strikes[side].damage();
  const double health = race.health[opponent(side)];
  const double lethal = lethal_damage(health, damage);
  const WoundBins wounds{health, damage, has_fine_bins};
  return {std::move(damage), health, lethal, !race.schedule.never_falls[opponent(side)], wounds};
}

}  // namespace

PreparedRace::PreparedRace(const Race& race, bool has_fine_bins)
    : offences{offence_of(Side::attacker, race, has_fine_bins),
               offence_of(Side::defender, race, has_fine_bins)},
      timelines(timelines_of(race.schedule)),
      health_counts_units(race.health_counts_units) {}

bool PreparedRace::can_kill(Side side, const Timeline& timeline) const {
  return offences[side].target_falls && offences[side].hurts() && timeline.ever_strikes(side);
}

bool PreparedRace::is_endless(const Timeline& timeline) const {
  return timeline.end() == Timeline::never && !can_kill(Side::attacker, timeline) &&
         !can_kill(Side::defender, timeline);
}

void PreparedRace::add_endless(const Timeline& timeline, double weight, Sums& sums) const {
  sums.add_endless(weight);
  for (const Side side : both_sides) {
    const bool hurts = offences[side].hurts() && timeline.ever_strikes(side);
    sums.by_outcome[Outcome::unfinished].health_left[opponent(side)].add(offences[side].health, weight);
    sums.damage_taken[opponent(side)].add(hurts ? Moments::endless : 0, weight);
    sums.survival[opponent(side)].add(hurts ? 0 : 1, weight);
  }
}

void PreparedRace::complete(Sums& sums) const {
  for (const Side side : both_sides) {
    const Offence& suffered = offences[opponent(side)];
    if (suffered.target_falls) sums.survival[side] = {};
    for (const Outcome outcome : all_outcomes) {
      Sums::Group& group = sums.by_outcome[outcome];
      const bool stands = stands_after(outcome, side);
      Moments& health = group.health_left[side];
      if (!stands || !suffered.target_falls) health = {group.weight(), stands ? suffered.health : 0};
      health.weight = group.weight();
      sums.losses[side].merge(health_counts_units
                                  ? Moments{health.weight, suffered.health - health.mean, health.squares}
                                  : Moments{health.weight, stands ? 0.0 : 1.0});
    }
  }
}

void PreparedRace::complete(const Sums& sums, Binned& binned) const {
  for (const Side side : both_sides) {
    const Offence& suffered = offences[opponent(side)];
    binned.health_left[side].add(suffered.health, suffered.target_falls ? sums.endless : sums.weight());
    binned.health_left[side].add(
        0, sums.by_outcome[win_of(opponent(side))].weight() + sums.by_outcome[Outcome::draw].weight());
  }
}

}  // namespace battlecalc
