#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "framework/document/errors.hpp"
#include "framework/engine/exact/kill_curve.hpp"
#include "framework/engine/exact/renewal.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/sample/sampler.hpp"

namespace battlecalc {
namespace {

Evaluation sample_race(const PreparedRace& prepared, const Settings& settings) {
  return sample_in_blocks([&] { return make_race_sampler(prepared, settings); }, settings);
}

/// The attacks needed if nothing stopped them, which may be far more than any sampled fight lasts.
/// So it is solved where that is quick, and otherwise sampled with no misses and no opponent.
Metric attacks_to_kill(const Offence& offence, const Settings& settings) {
  const double quick = std::clamp(2500 * static_cast<double>(settings.trials), 1e6, 5e7);
  try {
    Budget budget{quick, settings};
    return {.value = KillCurve{offence, budget}.mean_attacks()};
  } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): what follows is the fallback.
  }

  const Hits hits{offence.damage};
  const Interval bounds = mean_hits_bounds(hits, offence.lethal);
  const auto affordable = static_cast<std::int64_t>(4 * quick / bounds.high);
  if (affordable < 1000) {
    return {.value = std::midpoint(bounds.low, bounds.high) / hits.chance,
            .standard_error = (bounds.high - bounds.low) / 2 / hits.chance};
  }
  const Strike strike{{{1, true, false, hits.damage}}};
  const PreparedRace alone{{{strike, strike}, {1, offence.health}, {Rounds{{{1, {Turn::attacker}}}}, {}}}};
  const Settings solo{.trials = std::min(affordable, std::max<std::int64_t>(settings.trials, 1000)),
                      .seed = settings.seed,
                      .threads = settings.threads,
                      .distributions = false,
                      .should_stop = settings.should_stop};
  const Moments made = sample_race(alone, solo).sums.by_outcome[Outcome::attacker_win].attacks.attacker;
  return {.value = made.mean / hits.chance,
          .standard_error = std::sqrt(made.squares) / made.weight / hits.chance};
}

/// A bound on the mean length of the race, in attacks by both sides.
double mean_attacks_at_most(const PreparedRace& prepared) {
  double longest = 0;
  for (const auto& [chance, timeline] : prepared.timelines) {
    if (prepared.is_endless(timeline)) continue;
    Tick over = timeline.end();
    for (const Side side : both_sides) {
      if (!prepared.can_kill(side, timeline)) continue;
      const Hits hits{prepared.offences[side].damage};
      const double attacks = mean_hits_bounds(hits, prepared.offences[side].lethal).high / hits.chance;
      over = std::min(over, timeline.tick_of(side, static_cast<std::int64_t>(std::min(attacks + 1, 1e18))));
    }
    // It refuses a fight that would outlast the clock, whose attacks cannot be counted.
    timeline.duration_at(over);
    longest = std::max(longest, static_cast<double>(timeline.attacks_before(Side::attacker, over)) +
                                    static_cast<double>(timeline.attacks_before(Side::defender, over)));
  }
  return longest;
}

}  // namespace

Evaluation simulate_race(const PreparedRace& prepared, const Settings& settings) {
  if (const double attacks = mean_attacks_at_most(prepared); attacks > limits::sampled_attacks) {
    throw Refusal(
        fmt::format("the fight is too long to simulate: about {:.2g} attacks, and the limit is {:.0f}",
                    attacks, limits::sampled_attacks));
  }
  Evaluation evaluation = sample_race(prepared, settings);
  if (settings.distributions) prepared.complete(evaluation.sums, evaluation.binned);
  for (const Side side : both_sides) {
    if (prepared.offences[side].hurts())
      evaluation.attacks_to_kill[side] = attacks_to_kill(prepared.offences[side], settings);
  }
  return evaluation;
}

}  // namespace battlecalc
