#include "framework/engine/course.hpp"

#include <algorithm>
#include <cmath>

#include "framework/model/rounding.hpp"

namespace battlecalc {
namespace {

/// The total of `damage` that fells a unit.
double lethal_damage(double health, const Distribution& damage) {
  const bool has_fixed_fraction = std::ranges::any_of(damage.pieces(), [](const Piece& piece) {
    return piece.is_point() && piece.low != std::floor(piece.low);
  });
  return has_fixed_fraction ? health * (1 - lethal_slack) : health;
}

Assault assault_by(Side side, const Race& race) {
  Distribution damage = race.strikes[side].damage();
  const double health = race.health[opponent(side)];
  const double lethal = lethal_damage(health, damage);
  const WoundBins wounds{health, damage};
  return {std::move(damage), health, lethal, !race.schedule.never_falls[opponent(side)], wounds};
}

}  // namespace

Course::Course(const Race& race)
    : assaults{assault_by(Side::attacker, race), assault_by(Side::defender, race)},
      timelines(timelines_of(race.schedule)),
      health_counts_units(race.health_counts_units) {}

bool Course::can_kill(Side side, const Timeline& timeline) const {
  return assaults[side].target_falls && assaults[side].hurts() && timeline.ever_strikes(side);
}

bool Course::is_endless(const Timeline& timeline) const {
  return timeline.end() == Timeline::never && !can_kill(Side::attacker, timeline) &&
         !can_kill(Side::defender, timeline);
}

void Course::add_endless(const Timeline& timeline, double weight, Tally& tally) const {
  tally.add_endless(weight);
  for (const Side side : both_sides) {
    const bool hurts = assaults[side].hurts() && timeline.ever_strikes(side);
    tally.by_outcome[Outcome::unfinished].health_left[opponent(side)].add(assaults[side].health, weight);
    tally.damage_taken[opponent(side)].add(hurts ? Moments::endless : 0, weight);
    tally.survival[opponent(side)].add(hurts ? 0 : 1, weight);
  }
}

void Course::complete(Tally& tally) const {
  for (const Side side : both_sides) {
    const Assault& suffered = assaults[opponent(side)];
    if (suffered.target_falls) tally.survival[side] = {};
    for (const Outcome outcome : all_outcomes) {
      Tally::Group& group = tally.by_outcome[outcome];
      const bool stands = stands_after(outcome, side);
      Moments& health = group.health_left[side];
      if (!stands || !suffered.target_falls) health = {group.weight(), stands ? suffered.health : 0};
      health.weight = group.weight();
      tally.losses[side].merge(health_counts_units
                                   ? Moments{health.weight, suffered.health - health.mean, health.squares}
                                   : Moments{health.weight, stands ? 0.0 : 1.0});
    }
  }
}

void Course::complete(const Tally& tally, Spreads& spreads) const {
  for (const Side side : both_sides) {
    const Assault& suffered = assaults[opponent(side)];
    spreads.health_left[side].add(suffered.health, suffered.target_falls ? tally.endless : tally.weight());
    spreads.health_left[side].add(
        0, tally.by_outcome[win_of(opponent(side))].weight() + tally.by_outcome[Outcome::draw].weight());
  }
}

}  // namespace battlecalc
