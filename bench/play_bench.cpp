#include <benchmark/benchmark.h>

#include <cmath>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "bench/baseline/plain_loops.hpp"
#include "framework/analysis/plan/advice.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/run.hpp"
#include "framework/engine/state_graph.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

const Settings one_thread_exactly{.method = Method::exact, .threads = 1, .metrics = {"attacker_score"}};

Fight fight_named(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return load_fight("bench/fights/" + name + ".yaml", builtin_rulesets(), {.overrides = overrides});
}

void check_pig(benchmark::State& state, double chance) {
  if (std::abs(chance - 0.5305927253) > 1e-7) state.SkipWithError("that is not the value of Pig");
}

void plain_pig(benchmark::State& state) {
  double chance = 0;
  while (state.KeepRunning()) benchmark::DoNotOptimize(chance = plain::pig(100));
  check_pig(state, chance);
}

void solve_pig(benchmark::State& state) {
  const Fight fight = fight_named("pig");
  double chance = 0;
  while (state.KeepRunning())
    chance = *run(*fight.ruleset, fight.scenario, one_thread_exactly).metrics["attacker_score"];
  check_pig(state, chance);
}

void solve_potions(benchmark::State& state, const std::string& tactics) {
  const Fight fight = fight_named("potions", {"tactics=" + tactics});
  while (state.KeepRunning())
    benchmark::DoNotOptimize(run(*fight.ruleset, fight.scenario, one_thread_exactly));

  const std::unique_ptr<Walker> walker =
      std::get<Chain>(make_battle(*fight.ruleset, fight.scenario)).walker();
  StateGraph graph{*walker};
  graph.keeps_choices = true;
  graph.node_of(walker->start());
  Budget budget{limits::exact_work, one_thread_exactly};
  explore(graph, nullptr, limits::room_for_choices, budget);
  state.counters["states"] = graph.size();
}

void plan_party(benchmark::State& state) {
  const Fight fight = fight_named("party", {"simulation.threads=1"});
  while (state.KeepRunning()) benchmark::DoNotOptimize(advise(fight).rules.size());
}

BENCHMARK(plain_pig)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(solve_pig)->UseRealTime()->Unit(benchmark::kMillisecond)->Repetitions(1);
BENCHMARK_CAPTURE(solve_potions, best, "best")->UseRealTime()->Unit(benchmark::kMillisecond)->Repetitions(3);
BENCHMARK_CAPTURE(solve_potions, habit, "first")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->Repetitions(3);
BENCHMARK(plan_party)->UseRealTime()->Unit(benchmark::kMillisecond)->Repetitions(2);

}  // namespace
}  // namespace battlecalc
