#include <benchmark/benchmark.h>

#include <cmath>
#include <thread>

#include "bench/baseline/plain_loops.hpp"
#include "framework/config/load.hpp"
#include "framework/engine/run.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

using PlainLoop = plain::Totals (*)(const Scenario&, std::int64_t);

Fight reference(const std::string& letter, const std::vector<std::string>& overrides = {}) {
  return load_fight("bench/fights/" + letter + ".yaml", builtin_rulesets(), {.overrides = overrides});
}

Fight in_yaml(const std::string& letter) {
  return reference(letter,
                   {"ruleset=tests/formula/fixtures/" + reference(letter).ruleset->schema.name + ".yaml"});
}

Fight with_health_times(Fight fight, double factor) {
  for (const Side side : both_sides) {
    Stats& stats = fight.scenario.unit(side).stats;
    stats.set("health", stats["health"] * factor);
  }
  return fight;
}

Fight with_units_times(Fight fight, int factor) {
  for (const Side side : both_sides) {
    for (Unit& entry : fight.scenario.sides[side]) entry.count *= factor;
  }
  return fight;
}

/// It also checks that the baseline plays the same game as the engines.
void plain_loop(benchmark::State& state, const std::string& letter, PlainLoop loop) {
  constexpr std::int64_t fights = 20'000;
  const Fight fight = reference(letter);
  plain::Totals totals;
  while (state.KeepRunningBatch(fights)) benchmark::DoNotOptimize(totals = loop(fight.scenario, fights));

  const Metrics exact = run(*fight.ruleset, fight.scenario, {.metrics = {"duration"}}).metrics;
  const auto is_near = [&](double total, const char* metric) {
    return std::abs(total / fights / *exact[metric] - 1) < 0.03;
  };
  if (!is_near(totals.attacker_wins, "attacker_win") || !is_near(totals.duration, "duration") ||
      !is_near(totals.attacker_damage_taken, "attacker_damage_taken")) {
    state.SkipWithError("the plain loop disagrees with the engines");
  }
}

void simulate(benchmark::State& state, const Fight& fight, std::int64_t trials, int threads) {
  const Settings settings{.method = Method::simulate, .trials = trials, .threads = threads};
  while (state.KeepRunningBatch(trials))
    benchmark::DoNotOptimize(run(*fight.ruleset, fight.scenario, settings));
}

void exact(benchmark::State& state, const Fight& fight) {
  const Settings settings{.method = Method::exact};
  while (state.KeepRunning()) benchmark::DoNotOptimize(run(*fight.ruleset, fight.scenario, settings));
}

/// An iteration is a blow.
void blows(benchmark::State& state, const Fight& fight, std::int64_t trials) {
  const Settings settings{.method = Method::simulate, .trials = trials, .threads = 1};
  const Result result = run(*fight.ruleset, fight.scenario, settings);
  double count = 0;
  for (const Outcome outcome : all_outcomes) {
    const Metrics& means = result.by_outcome[outcome];
    count += *result.metrics[name_of(outcome)] *
             (means["attacker_attacks"].value_or(0) + means["defender_attacks"].value_or(0));
  }
  while (state.KeepRunningBatch(std::llround(count * static_cast<double>(trials))))
    benchmark::DoNotOptimize(run(*fight.ruleset, fight.scenario, settings));
}

void by_method(benchmark::State& state, const Fight& fight, Method method) {
  while (state.KeepRunning()) {
    try {
      benchmark::DoNotOptimize(run(*fight.ruleset, fight.scenario, {.method = method, .threads = 1}));
    } catch (const Refusal&) {
      if (method != Method::exact) throw;
    }
  }
}

/// Work that shares nothing, to show what a second thread can gain on this machine just now.
void control(benchmark::State& state, int threads) {
  constexpr std::int64_t fights = 1'000'000;
  const Fight fight = reference("T");
  const auto share = [&] { benchmark::DoNotOptimize(plain::theresmore(fight.scenario, fights / threads)); };
  while (state.KeepRunningBatch(fights)) {
    std::vector<std::thread> others;
    for (int thread = 1; thread < threads; ++thread) others.emplace_back(share);
    share();
    for (std::thread& other : others) other.join();
  }
}

#define REFERENCE_FIGHT(letter, loop, trials)                                              \
  BENCHMARK_CAPTURE(plain_loop, letter, #letter, loop)->UseRealTime();                     \
  BENCHMARK_CAPTURE(simulate, letter, reference(#letter), trials, 1)->UseRealTime();       \
  BENCHMARK_CAPTURE(simulate, letter##_two, reference(#letter), trials, 2)->UseRealTime(); \
  BENCHMARK_CAPTURE(exact, letter, reference(#letter))->UseRealTime()

#define REFERENCE_RACE(letter, loop, trials)                                                        \
  REFERENCE_FIGHT(letter, loop, trials);                                                            \
  BENCHMARK_CAPTURE(simulate, letter##_yaml, in_yaml(#letter), trials, 1)->UseRealTime();           \
  BENCHMARK_CAPTURE(exact, letter##_yaml, in_yaml(#letter))->UseRealTime();                         \
  BENCHMARK_CAPTURE(exact, letter##_x10, with_health_times(reference(#letter), 10))->UseRealTime(); \
  BENCHMARK_CAPTURE(exact, letter##_x100, with_health_times(reference(#letter), 100))->UseRealTime()

// Each has trials for some 20 ms, since a short run is likelier to have the processor to itself.
REFERENCE_RACE(T, plain::theresmore, 4'000'000);
REFERENCE_RACE(P, plain::polytopia, 4'000'000);
REFERENCE_RACE(C, plain::cursebreaker, 800'000);
REFERENCE_FIGHT(R, plain::risk, 20'000);

#define REFERENCE_BATTLE(name)                                                                    \
  BENCHMARK_CAPTURE(plain_loop, name, #name, plain::name)->UseRealTime()->Repetitions(10);        \
  BENCHMARK_CAPTURE(simulate, name, reference(#name), 20'000, 1)->UseRealTime()->Repetitions(10); \
  BENCHMARK_CAPTURE(blows, name, reference(#name), 20'000)->UseRealTime()->Repetitions(3);        \
  BENCHMARK_CAPTURE(blows, name##_x10, with_units_times(reference(#name), 10), 20'000)            \
      ->UseRealTime()                                                                             \
      ->Repetitions(2)

REFERENCE_BATTLE(party);
REFERENCE_BATTLE(fleet);
REFERENCE_BATTLE(stacks);
BENCHMARK_CAPTURE(simulate, party_two, reference("party"), 20'000, 2)->UseRealTime()->Repetitions(10);
BENCHMARK_CAPTURE(simulate, dragon, reference("dragon"), 20'000, 1)->UseRealTime()->Repetitions(3);
BENCHMARK_CAPTURE(simulate, minions, reference("minions"), 20'000, 1)->UseRealTime()->Repetitions(3);
BENCHMARK_CAPTURE(simulate, teams, reference("teams"), 20'000, 1)->UseRealTime()->Repetitions(3);
BENCHMARK_CAPTURE(exact, warhammer, reference("warhammer"))->UseRealTime()->Repetitions(3);
BENCHMARK_CAPTURE(exact, fleet, reference("fleet"))->UseRealTime()->Repetitions(5);
BENCHMARK_CAPTURE(by_method, party_auto, reference("party"), Method::automatic)
    ->UseRealTime()
    ->Repetitions(10);
BENCHMARK_CAPTURE(by_method, party_simulate, reference("party"), Method::simulate)
    ->UseRealTime()
    ->Repetitions(10);
BENCHMARK_CAPTURE(by_method, stacks_auto, reference("stacks"), Method::automatic)
    ->UseRealTime()
    ->Repetitions(2);
BENCHMARK_CAPTURE(by_method, blows_auto, reference("blows"), Method::automatic)
    ->UseRealTime()
    ->Repetitions(2);
BENCHMARK_CAPTURE(by_method, counter_exact, reference("counter"), Method::exact)
    ->UseRealTime()
    ->Repetitions(2);
BENCHMARK_CAPTURE(control, one, 1)->UseRealTime();
BENCHMARK_CAPTURE(control, two, 2)->UseRealTime();

}  // namespace
}  // namespace battlecalc
