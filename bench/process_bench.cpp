#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <string>

namespace {

/// From before the process starts until it has ended, with no shell between.
void start_up(benchmark::State& state, std::string program) {
  std::string command = "run";
  std::string file = "bench/fights/P.yaml";
  const std::array<char*, 4> arguments{program.data(), command.data(), file.data(), nullptr};
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  while (state.KeepRunning()) {
    pid_t child = 0;
    int status = posix_spawn(&child, program.c_str(), &quiet, nullptr, arguments.data(), environ);
    if (status == 0) waitpid(child, &status, 0);
    if (status != 0) state.SkipWithError("the program failed");
  }
  posix_spawn_file_actions_destroy(&quiet);
}

/// The whole program's time, and its peak memory as GNU time reports it.
void process(benchmark::State& state, const std::string& arguments) {
  const std::string command =
      "env time -f %M '" BATTLECALC_PROGRAM "' " + arguments + " --format csv 2>&1 >/dev/null | tail -n 2";
  while (state.KeepRunning()) {
    FILE* report = popen(command.c_str(), "r");
    std::array<char, 1024> line{};
    while (std::fgets(line.data(), line.size(), report) != nullptr) {
      if (std::string_view{line.data()}.starts_with("Command")) state.SkipWithError("the program failed");
    }
    pclose(report);
    state.counters["megabytes"] = std::strtod(line.data(), nullptr) / 1024;
  }
}

BENCHMARK_CAPTURE(start_up, empty, EMPTY_PROGRAM)->UseRealTime();
BENCHMARK_CAPTURE(start_up, P, BATTLECALC_PROGRAM)->UseRealTime();

#define PROCESS(name, arguments) \
  BENCHMARK_CAPTURE(process, name, arguments)->UseRealTime()->Iterations(1)->Repetitions(1)
// The system sometimes takes as long to find a process fresh memory as a short one takes to run.
#define SHORT_PROCESS(name, arguments) PROCESS(name, arguments)->Repetitions(5)
#define EXACT(name, letter, attacker, defender)                                             \
  PROCESS(name, "run bench/fights/" #letter ".yaml --method exact --set attacker." attacker \
                " --set defender." defender)

EXACT(T, T, "health=120", "health=100");
EXACT(T_x100, T, "health=12000", "health=10000");
EXACT(P, P, "health=5", "health=5");
EXACT(P_x100, P, "health=500", "health=500");
EXACT(C, C, "health=150", "health=500");
EXACT(C_x100, C, "health=15000", "health=50000");
EXACT(boss, C, "health=150", "health=100000");
EXACT(R_x10, R, "armies=1000", "armies=1000");
PROCESS(pig, "run bench/fights/pig.yaml --method exact");
PROCESS(armies, "run bench/fights/armies.yaml --method exact");
SHORT_PROCESS(armies_39,
              "run bench/fights/armies.yaml --attacker '20 infantry, 6 artillery, 8 tank, 5 fighter' "
              "--defender '22 infantry, 6 artillery, 6 tank, 4 fighter' --method exact");
SHORT_PROCESS(armies_95,
              "run bench/fights/armies.yaml --attacker '48 infantry, 16 artillery, 19 tank, 12 fighter' "
              "--defender '56 infantry, 13 artillery, 16 tank, 10 fighter' --method exact");
#define CROWD(name, file, units)                                                                             \
  PROCESS(name, "run bench/fights/" file ".yaml --method simulate --trials 1 --set attacker.1.count=" #units \
                " --set defender.1.count=" #units)
CROWD(crowd, "crowd", 1000);
CROWD(crowd_timed, "crowd-timed", 1000);
CROWD(crowd_x20, "crowd", 20000);
CROWD(crowd_x200, "crowd", 200000);
PROCESS(thousand_fleets, "run bench/fights/fleet.yaml --method simulate --trials 10000");
PROCESS(million_fleets, "run bench/fights/fleet.yaml --method simulate --trials 3000000");
PROCESS(thousand_rows,
        "sweep bench/fights/P.yaml --vary attacker.attack=2..3.998:0.002 --vary defender.defence=2");
PROCESS(
    million_rows,
    "sweep bench/fights/P.yaml --vary attacker.attack=2..3.998:0.002 --vary defender.defence=1..2.998:0.002");
PROCESS(thousand_trials, "run bench/fights/P.yaml --method simulate --trials 1000");
PROCESS(billion_trials, "run bench/fights/P.yaml --method simulate --trials 1000000000");

}  // namespace
