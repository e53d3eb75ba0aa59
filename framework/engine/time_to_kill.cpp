#include "framework/engine/time_to_kill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/document/errors.hpp"
#include "framework/engine/evaluate.hpp"
#include "framework/engine/race/timeline.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {
namespace {

/// Where the side's attacks are evenly spaced, the time follows from their mean number.
std::optional<Metric> from_attacks(const Race& race, Side side, const Metric& attacks) {
  if (race.schedule.never_falls[opponent(side)] || !attacks.value) return Metric{};
  double first = 0;
  double gap = 0;
  for (const auto& [chance, timeline] : timelines_of(race.schedule)) {
    if (!timeline.ever_strikes(side)) return Metric{};
    if (timeline.end() != Timeline::never || !timeline.has_one_beat(side)) return std::nullopt;
    const double start = timeline.duration_at(timeline.tick_of(side, 1));
    first += chance * start;
    gap += chance * (timeline.duration_at(timeline.tick_of(side, 2)) - start);
  }
  Metric time{.value = first + (*attacks.value - 1) * gap};
  if (attacks.standard_error) time.standard_error = *attacks.standard_error * gap;
  return time;
}

/// Both engines can tell a share this large from none, as a sampler cannot for a tiny one.
constexpr double most_unfinished = 0.02;

double share_unfinished(const Evaluation& alone) {
  return alone.sums.by_outcome[Outcome::unfinished].weight() / alone.sums.weight();
}

bool is_too_near_to_tell(const Evaluation& alone) {
  const double error = std::sqrt(most_unfinished / alone.sums.weight());
  const double share = share_unfinished(alone);
  return alone.method == Method::simulate && share > 0 && std::abs(share - most_unfinished) < 4 * error;
}

}  // namespace

Metric time_to_kill(const Battle& battle, Side side, const Evaluation& fight, const Settings& settings,
                    FightApart apart, std::vector<std::string>& warnings) {
  const auto [seed, is_asked_for] = apart;
  Battle unharmed;
  if (const auto* race = std::get_if<Race>(&battle)) {
    if (std::optional<Metric> time = from_attacks(*race, side, fight.attacks_to_kill[side]))
      return *std::move(time);
    unharmed.emplace<Race>(*race).schedule.never_falls[side] = true;
  } else if (const auto& where_never_falls = std::get<Chain>(battle).where_never_falls) {
    unharmed = where_never_falls(side);
  } else {
    return {};
  }

  Settings quiet = settings;
  quiet.seed = seed;
  quiet.distributions = false;
  quiet.on_progress = nullptr;
  if (fight.method == Method::simulate) quiet.method = Method::simulate;
  if (!is_asked_for) {
    constexpr std::int64_t fewest_trials = 500;
    constexpr std::int64_t share_of_trials = 40;
    quiet.trials = std::min(settings.trials, std::max(fewest_trials, settings.trials / share_of_trials));
    quiet.target_error.reset();
  }
  try {
    std::vector<std::string> unheard;
    Evaluation alone = evaluate(unharmed, quiet, unheard, {.is_aside = !is_asked_for});
    if (quiet.trials < settings.trials && is_too_near_to_tell(alone)) {
      quiet.trials = settings.trials;
      alone = evaluate(unharmed, quiet, unheard, {.is_aside = true});
    }
    const Moments& wins = alone.sums.by_outcome[win_of(side)].duration;
    if (share_unfinished(alone) > most_unfinished || wins.weight == 0) return {};
    Metric time{.value = wins.mean};
    if (alone.method == Method::simulate && wins.weight > 1)
      time.standard_error = std::sqrt(wins.squares / (wins.weight - 1) / wins.weight);
    return time;
  } catch (const BadInput& error) {
    if (is_asked_for)
      warnings.push_back(fmt::format("the {}'s time to kill is not known: {}", name_of(side),
                                     error.problems().front().message));
    return {};
  }
}

}  // namespace battlecalc
