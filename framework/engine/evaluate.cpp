#include "framework/engine/evaluate.hpp"

#include <fmt/format.h>

#include "framework/document/errors.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/sample/sampler.hpp"

namespace battlecalc {
namespace {

void check_settings(const Settings& settings) {
  if (settings.trials < 1 || settings.trials > Settings::max_trials) {
    throw Refusal(fmt::format("trials must be from 1 to the limit of {}", Settings::max_trials));
  }
  if (settings.target_error && !(*settings.target_error > 0))
    throw BadInput("the target error must be above 0");
}

template <std::invocable<Budget&> Solve, std::invocable Simulate>
Findings choose(const Settings& settings, const Solve& solve, const Simulate& simulate,
                std::vector<std::string>& warnings) {
  if (settings.method == Method::simulate) return simulate();
  std::string reason;
  try {
    Budget budget{settings.method == Method::exact ? limits::exact_work : limits::automatic_work, settings};
    return solve(budget);
  } catch (const Refusal& refusal) {
    reason = refusal.what();
  }
  if (settings.method == Method::exact) throw Refusal(reason + "; try --method simulate");
  try {
    Findings findings = simulate();
    warnings.push_back("simulated, because " + reason);
    return findings;
  } catch (const Refusal& refusal) {
    throw Refusal(reason == refusal.what() ? reason : fmt::format("{}; and {}", reason, refusal.what()));
  }
}

}  // namespace

Findings evaluate(const Battle& battle, const Settings& settings, std::vector<std::string>& warnings) {
  check_settings(settings);
  stop_if_asked(settings);
  if (const auto* chain = std::get_if<Chain>(&battle)) {
    return choose(
        settings, [&](Budget& budget) { return solve_chain(*chain, settings, budget); },
        [&] { return simulate_chain(*chain, settings); }, warnings);
  }
  const Course course{std::get<Race>(battle)};
  return choose(
      settings, [&](Budget& budget) { return solve_race(course, settings, budget); },
      [&] { return simulate_race(course, settings); }, warnings);
}

}  // namespace battlecalc
