#include "framework/engine/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "framework/battle/make_battle.hpp"
#include "framework/document/errors.hpp"
#include "framework/engine/exact/kill_curve.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/sample/sampler.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {
namespace {

void check_settings(const Settings& settings) {
  if (settings.trials < 1 || settings.trials > Settings::max_trials) {
    throw Refusal(fmt::format("trials must be from 1 to the limit of {}", Settings::max_trials));
  }
  if (settings.target_error && !(*settings.target_error > 0))
    throw BadInput("the target error must be above 0");
}

/// How much the exact solver may do under `automatic`, in proportion to what sampling would cost instead.
struct Patience {
  Patience(double work_of_a_trial, const Settings& settings, const Purpose& purpose) {
    const double trials = settings.target_error ? 1 / (*settings.target_error * *settings.target_error)
                                                : static_cast<double>(settings.trials);
    sampling = work_of_a_trial * trials;
    const double share = 1 / (static_cast<double>(settings.fights) * (purpose.is_aside ? 6 : 1));
    blind = std::min(limits::automatic_work, share * limits::work_to_lose + limits::share_to_lose * sampling);
    assured = std::min(limits::automatic_work, std::max(share * limits::automatic_work, 4 * sampling));
    const double of_the_usual = purpose.is_aside ? 1 : trials / static_cast<double>(Settings{}.trials);
    hopeful = assured * std::min(1.0, of_the_usual);
  }

  double sampling;  ///< What all the trials would cost.
  double blind;     ///< When it may all be lost.
  double assured;   ///< When the fight is known to be small enough, so that it will not be.
  double hopeful;   ///< When an estimate says so. One may be wrong, so few trials make this less.
};

/// `solve` is given the most work that it may do, or nothing if that is up to its Patience.
template <std::invocable<std::optional<double>> Solve, std::invocable Simulate>
Evaluation choose(const Settings& settings, const Solve& solve, const Simulate& simulate,
                  const Purpose& purpose, std::vector<std::string>& warnings) {
  if (settings.method == Method::simulate) return simulate();
  const bool is_exact = settings.method == Method::exact;
  std::string reason;
  try {
    return is_exact ? solve(purpose.is_aside ? limits::automatic_work : limits::exact_work)
                    : solve(std::nullopt);
  } catch (const Refusal& refusal) {
    reason = refusal.what();
  }
  if (is_exact) throw Refusal(reason + "; try --method simulate");
  try {
    Evaluation evaluation = simulate();
    warnings.push_back("simulated, because " + reason);
    return evaluation;
  } catch (const Refusal& refusal) {
    if (reason != refusal.what()) reason += fmt::format("; and {}", refusal.what());
  }
  try {
    if (!purpose.is_aside && reason.find("steps of work") != std::string::npos)
      return solve(limits::automatic_work);
  } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): the first reason stands.
  }
  throw Refusal(reason);
}

constexpr std::string_view too_many_states = "the fight has so many states";

Evaluation solve_within(double work, const Chain& chain, const Settings& settings, bool may_give_up = false) {
  Budget budget{work, settings};
  return solve_chain(chain, settings, budget, may_give_up);
}

std::optional<Evaluation> try_within(double work, const Chain& chain, const Settings& settings) {
  try {
    return solve_within(work, chain, settings);
  } catch (const Refusal&) {
    return std::nullopt;  // Any cause but the work is met again.
  }
}

std::unique_ptr<Player> player_of(const Chain& chain) {
  return std::unique_ptr<Player>{chain.walker().release()->player()};
}

/// Throws Refusal if a status takes `enough` values, or there are plainly over `margin` times too many
/// states.
Player::Size size_within_limits(Player& player, const Settings& settings, double enough, double margin) {
  const Player::Size size = player.estimate_size(enough);
  if (size.is_endless) {
    throw Refusal(
        "a status keeps growing, so the fight passes the limit on states; give it a bound, with min or mod");
  }
  if (const double most = limits::states * settings.effort; size.states > margin * most)
    throw Refusal(fmt::format("the fight has more states than the exact solver's limit of {:.0f}", most));
  return size;
}

/// Small chains are solved before anything could be estimated. A large one is not begun if it plainly cannot
/// be.
Evaluation solve_if_small_enough(const Chain& chain, const Settings& settings, double work) {
  if (!chain.remembers_steps) {
    if (auto small = try_within(limits::work_before_estimating, chain, settings)) return *std::move(small);
    size_within_limits(*player_of(chain), settings, limits::states * settings.effort,
                       chain.units == 2 ? HUGE_VAL : 10);
  }
  return solve_within(work, chain, settings);
}

/// The steps of a fight, from a few whose seeds are fixed so that the method does not change with the
/// caller's.
double steps_of_a_trial(Player& player) {
  constexpr std::size_t enough_steps = 200;
  constexpr std::size_t most_steps = 5'000;
  std::uint64_t fights = 0;
  std::size_t steps = 0;
  for (; steps < enough_steps && fights < 4; steps += player.progress().steps) {
    player.begin({fights++, 2});
    player.play(most_steps);
  }
  return static_cast<double>(steps) / static_cast<double>(fights);
}

/// Each stage is taken only if its cost could be lost: a first try, a pilot, an estimate, and a longer try.
Evaluation solve_if_worth_it(const Chain& chain, const Settings& settings, const Purpose& purpose) {
  constexpr double fewest_steps = 20;
  const Patience at_least{fewest_steps * limits::work_of_a_sampled_step, settings, purpose};
  if (chain.remembers_steps) {
    constexpr double least_work_of_a_state = 200;
    Budget{at_least.assured, settings}.foresee(least_work_of_a_state * chain.least_states, too_many_states);
    return solve_within(at_least.assured, chain, settings);
  }
  const auto work_of_estimating = [](double steps) {
    return std::min(limits::most_work_of_estimating, limits::work_of_estimating_a_step * steps);
  };
  Budget{at_least.blind, settings}.foresee(limits::work_of_setting_up * settings.effort, too_many_states);
  const double first = at_least.blind < work_of_estimating(fewest_steps)
                           ? at_least.blind
                           : std::min(at_least.blind / 10, limits::work_before_estimating);
  if (auto small = try_within(first, chain, settings)) return *std::move(small);

  const std::unique_ptr<Player> player = player_of(chain);
  const double steps = std::max(fewest_steps, steps_of_a_trial(*player));
  const Patience patience{steps * limits::work_of_a_sampled_step, settings, purpose};
  double left = patience.blind - first;
  if (patience.blind >= work_of_estimating(steps)) {
    // Sampled fights seldom meet the rare states, which are most of them.
    constexpr double work_for_each_state_met = 1000;
    constexpr double times_the_estimate = 20;
    const Player::Size size = size_within_limits(*player, settings, limits::states * settings.effort / 20, 1);
    const double work = std::max(size.work, work_for_each_state_met * size.states);
    left = std::max(first, left - work_of_estimating(steps));
    if (times_the_estimate * work <= patience.hopeful * settings.effort)
      left = std::max(left, patience.hopeful);
    Budget{left, settings}.foresee(work, too_many_states);
  }
  // No more than the first try had would end as that did.
  if (left <= first) Budget{first, settings}.foresee(HUGE_VAL, too_many_states);
  return solve_within(left, chain, settings, true);
}

/// A race's solver goes attack by attack, but a chain's sums any run of misses at once.
Evaluation solve_rare_hits(const Race& race, const PreparedRace& prepared, const Settings& settings,
                           Budget& budget) {
  Evaluation evaluation = solve_chain(battle::make_chain(race), settings, budget);
  Race mortal = race;
  mortal.schedule.never_falls = {};
  for (const Side side : both_sides) {
    if (prepared.offences[side].hurts())
      evaluation.attacks_to_kill[side].value = KillCurve{prepared.offences[side], budget}.mean_attacks();
    if (!race.schedule.never_falls[side]) continue;
    mortal.schedule.never_falls[opponent(side)] = race.schedule.never_falls[opponent(side)];
    const Sums sums =
        solve_chain(battle::make_chain(mortal), {.distributions = false, .effort = settings.effort}, budget)
            .sums;
    for (const Outcome outcome : all_outcomes)
      evaluation.sums.survival[side].add(stands_after(outcome, side) ? 1 : 0,
                                         sums.by_outcome[outcome].weight());
    mortal.schedule.never_falls = {};
  }
  return evaluation;
}

/// Nearly every race is solved within the least of this. One that is long, with whole damage, has its work
/// foreseen before its loops start, so it may cost as much as sampling would.
Budget budget_of_a_race(const PreparedRace& prepared, const Settings& settings, const Purpose& purpose) {
  constexpr double work_of_a_round = 2;
  constexpr double long_race = 100;
  constexpr double times_the_forecast = 8;
  double rounds = HUGE_VAL;
  for (const Side side : both_sides) {
    const Offence& offence = prepared.offences[side];
    if (offence.hurts() && offence.target_falls)
      rounds = std::min(rounds, offence.health / offence.damage.mean());
  }
  const Patience patience{work_of_a_round * rounds, settings, purpose};
  const double blind = std::max(limits::work_before_estimating, patience.blind);
  const auto is_whole = [&](Side side) { return prepared.offences[side].damage.is_whole(); };
  if (rounds < long_race || !std::ranges::all_of(both_sides, is_whole)) return {blind, settings};
  return {std::max(blind, std::min(patience.sampling, limits::automatic_work / 4)), settings,
          times_the_forecast};
}

Evaluation solve_any_race(const Race& race, const PreparedRace& prepared, const Settings& settings,
                          const Budget& allowed) {
  constexpr double rare = 1e-3;
  try {
    Budget budget = allowed;
    return solve_race(prepared, settings, budget);
  } catch (const Refusal&) {
    const auto is_rare = [&](Side side) {
      const Distribution& damage = prepared.offences[side].damage;
      return damage.max() > 0 && damage.is_discrete() && damage.min() == 0 &&
             damage.pieces().front().chance > 1 - rare;
    };
    if (std::ranges::none_of(both_sides, is_rare)) throw;
  }
  Budget budget = allowed;
  return solve_rare_hits(race, prepared, settings, budget);
}

}  // namespace

Evaluation evaluate(const Battle& battle, const Settings& settings, std::vector<std::string>& warnings,
                    const Purpose& purpose) {
  check_settings(settings);
  stop_if_asked(settings);
  if (const auto* chain = std::get_if<Chain>(&battle)) {
    if (chain->method == Method::simulate) return simulate_chain(*chain, settings);
    const auto solve = [&](std::optional<double> work) {
      if (chain->method == Method::exact)
        return solve_within(limits::room_for_choices * limits::exact_work, *chain, settings);
      return work ? solve_if_small_enough(*chain, settings, *work)
                  : solve_if_worth_it(*chain, settings, purpose);
    };
    return choose(
        settings, solve, [&] { return simulate_chain(*chain, settings, purpose.is_aside); }, purpose,
        warnings);
  }
  const Race& race = std::get<Race>(battle);
  const PreparedRace prepared{race};
  const auto solve = [&](std::optional<double> work) {
    return solve_any_race(race, prepared, settings,
                          work ? Budget{*work, settings} : budget_of_a_race(prepared, settings, purpose));
  };
  const auto simulate = [&] { return simulate_race(PreparedRace{race, purpose.has_fine_bins}, settings); };
  return choose(settings, solve, simulate, purpose, warnings);
}

}  // namespace battlecalc
