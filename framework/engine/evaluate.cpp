#include "framework/engine/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/document/errors.hpp"
#include "framework/engine/exact/kill_curve.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/sample/sampler.hpp"
#include "framework/model/player.hpp"
#include "framework/policy/race_as_chain.hpp"

namespace battlecalc {
namespace {

void check_settings(const Settings& settings) {
  if (settings.trials < 1 || settings.trials > Settings::max_trials) {
    throw Refusal(fmt::format("trials must be from 1 to the limit of {}", Settings::max_trials));
  }
  if (settings.target_error && !(*settings.target_error > 0))
    throw BadInput("the target error must be above 0");
}

/// How much the exact solver may do under `automatic`, given what sampling would cost instead.
double work_worth_doing(double work_of_a_trial, const Purpose& purpose) {
  const double worth = std::clamp(2 * work_of_a_trial * static_cast<double>(Settings{}.trials),
                                  limits::quick_work, limits::automatic_work);
  return purpose.is_aside ? worth / 6 : worth;
}

/// `solve` is given the most work that it may do, and whether that is only worth doing if it is quick.
template <std::invocable<double, bool> Solve, std::invocable Simulate>
Evaluation choose(const Settings& settings, const Solve& solve, const Simulate& simulate,
                  const Purpose& purpose, std::vector<std::string>& warnings) {
  if (settings.method == Method::simulate) return simulate();
  const bool is_exact = settings.method == Method::exact;
  std::string reason;
  try {
    return is_exact ? solve(purpose.is_aside ? limits::automatic_work : limits::exact_work, false)
                    : solve(limits::automatic_work, true);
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
      return solve(limits::automatic_work, false);
  } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): the first reason stands.
  }
  throw Refusal(reason);
}

/// Small chains are solved before anything could be estimated. A large one is not begun if it plainly cannot
/// be.
Evaluation solve_if_small_enough(const Chain& chain, const Settings& settings, double work,
                                 bool only_if_quick, const Purpose& purpose) {
  if (chain.notes && !chain.notes->has_few_states) {
    try {
      Budget budget{limits::work_before_estimating, settings};
      return solve_chain(chain, settings, budget);
    } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): any other cause is met again.
    }
    const double most_states = limits::states * settings.effort;
    const std::unique_ptr<Walker> walker = chain.walker();
    const Player::Size size =
        dynamic_cast<Player&>(*walker).estimate_size(only_if_quick ? most_states / 20 : most_states);
    if (size.is_endless)
      throw Refusal(
          "a status keeps growing, so the fight passes the limit on states; give it a bound, with min or "
          "mod");
    const double margin = only_if_quick ? 1 : (chain.notes->is_duel ? HUGE_VAL : 10);
    if (size.states > margin * most_states) {
      throw Refusal(
          fmt::format("the fight has more states than the exact solver's limit of {:.0f}", most_states));
    }
    if (only_if_quick) {
      work = work_worth_doing(60 * size.steps, purpose);
      Budget{work, settings}.foresee(size.work, "the fight has so many states");
    }
  }
  Budget budget{work, settings};
  return solve_chain(chain, settings, budget);
}

/// A race's solver goes attack by attack, but a chain's sums any run of misses at once.
Evaluation solve_rare_hits(const Race& race, const PreparedRace& prepared, const Settings& settings,
                           Budget& budget) {
  Evaluation evaluation = solve_chain(make_chain(race), settings, budget);
  Race mortal = race;
  mortal.schedule.never_falls = {};
  for (const Side side : both_sides) {
    if (prepared.offences[side].hurts())
      evaluation.attacks_to_kill[side].value = KillCurve{prepared.offences[side], budget}.mean_attacks();
    if (!race.schedule.never_falls[side]) continue;
    mortal.schedule.never_falls[opponent(side)] = race.schedule.never_falls[opponent(side)];
    const Sums sums =
        solve_chain(make_chain(mortal), {.distributions = false, .effort = settings.effort}, budget).sums;
    for (const Outcome outcome : all_outcomes)
      evaluation.sums.survival[side].add(stands_after(outcome, side) ? 1 : 0,
                                         sums.by_outcome[outcome].weight());
    mortal.schedule.never_falls = {};
  }
  return evaluation;
}

Evaluation solve_any_race(const Race& race, const PreparedRace& prepared, const Settings& settings,
                          double work) {
  constexpr double rare = 1e-3;
  try {
    Budget budget{work, settings};
    return solve_race(prepared, settings, budget);
  } catch (const Refusal&) {
    const auto is_rare = [&](Side side) {
      const Distribution& damage = prepared.offences[side].damage;
      return damage.max() > 0 && damage.is_discrete() && damage.min() == 0 &&
             damage.pieces().front().chance > 1 - rare;
    };
    if (std::ranges::none_of(both_sides, is_rare)) throw;
  }
  Budget budget{work, settings};
  return solve_rare_hits(race, prepared, settings, budget);
}

}  // namespace

Evaluation evaluate(const Battle& battle, const Settings& settings, std::vector<std::string>& warnings,
                    const Purpose& purpose) {
  check_settings(settings);
  stop_if_asked(settings);
  if (const auto* chain = std::get_if<Chain>(&battle)) {
    const auto solve = [&](double work, bool only_if_quick) {
      return solve_if_small_enough(*chain, settings, work, only_if_quick, purpose);
    };
    return choose(
        settings, solve, [&] { return simulate_chain(*chain, settings, purpose.is_aside); }, purpose,
        warnings);
  }
  const Race& race = std::get<Race>(battle);
  const PreparedRace prepared{race, purpose.has_fine_bins};
  const auto solve = [&](double work, bool only_if_quick) {
    double attacks = 0;
    for (const Offence* offence : {&prepared.offences.attacker, &prepared.offences.defender}) {
      if (only_if_quick && offence->hurts()) attacks += offence->health / offence->damage.mean();
    }
    return solve_any_race(race, prepared, settings,
                          only_if_quick ? work_worth_doing(attacks, purpose) : work);
  };
  return choose(settings, solve, [&] { return simulate_race(prepared, settings); }, purpose, warnings);
}

}  // namespace battlecalc
