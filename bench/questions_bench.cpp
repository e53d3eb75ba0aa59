#include <benchmark/benchmark.h>

#include <cstdlib>
#include <string>

namespace {

/// The whole program, as a user runs it, on every core.
void question(benchmark::State& state, const std::string& arguments) {
  const std::string command = "'" BATTLECALC_PROGRAM "' " + arguments + " >/dev/null 2>&1";
  while (state.KeepRunning()) {
    if (std::system(command.c_str()) != 0) state.SkipWithError("the program failed");
  }
}

#define QUESTION(name, arguments) \
  BENCHMARK_CAPTURE(question, name, arguments)->UseRealTime()->Iterations(1)->Repetitions(3)
// Each of these is too large to solve, and has few trials, so that a failed attempt has nothing to hide
// behind.
#define BY_BOTH_METHODS(name, arguments)            \
  QUESTION(name##_auto, arguments " --trials 500"); \
  QUESTION(name##_simulate, arguments " --trials 500 --method simulate")

BY_BOTH_METHODS(run, "run bench/fights/ten-units.yaml --attacker '4 bruin' --defender '5 brute'");
BY_BOTH_METHODS(matrix, "matrix bench/fights/ten-units.yaml --keep neither --budget 120 --list");
BY_BOTH_METHODS(solve,
                "solve bench/fights/party.yaml --for defender.goblin.count --target 'attacker_win>=50%'");
BY_BOTH_METHODS(best, "best bench/fights/ten-units.yaml --army attacker --budget 50 --defender '2 bruin'");

QUESTION(fair_costs, "matrix bench/fights/ten-units.yaml --keep neither --budget 120");
QUESTION(fair_costs_in_full, "matrix bench/fights/ten-units.yaml --keep neither --budget 120 --trials 20000");

}  // namespace
