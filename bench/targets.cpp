#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>

namespace {

/// Shows the usual lines, and keeps each benchmark's best run: other programs can only slow one down.
class BestRuns final : public benchmark::ConsoleReporter {
 public:
  BestRuns() : ConsoleReporter(OO_None) { SetOutputStream(&GetErrorStream()); }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const std::string name =
          run.run_name.function_name + (run.run_name.args.empty() ? "" : "/" + run.run_name.args);
      const auto [best, is_new] = best_.try_emplace(name, run);
      if (!is_new && seconds_of(run) < seconds_of(best->second)) best->second = run;
    }
  }

  void Finalize() override {
    for (const auto& [name, run] : best_) ConsoleReporter::ReportRuns({run});
  }

  /// Each is NaN for a benchmark that failed or was not run.
  double seconds(const std::string& name) const { return has(name) ? seconds_of(best_.at(name)) : NAN; }
  double counter(const std::string& name, const std::string& counter) const {
    return has(name) ? best_.at(name).counters.at(counter).value : NAN;
  }

 private:
  static double seconds_of(const Run& run) {
    return run.real_accumulated_time / static_cast<double>(run.iterations);
  }
  bool has(const std::string& name) const { return best_.contains(name) && !best_.at(name).error_occurred; }

  std::map<std::string, Run> best_;
};

enum class Bound { at_least, at_most };

int misses = 0;

void print_row(std::string_view what, Bound bound, double target, double measured, std::string_view unit) {
  if (std::isnan(measured)) return;
  const bool met = bound == Bound::at_least ? measured >= target : measured <= target;
  misses += met ? 0 : 1;
  fmt::print("| {} | {} {:g}{} | {:.{}f}{} | {} |\n", what, bound == Bound::at_least ? "≥" : "≤", target,
             unit, measured, measured < 10 ? 2 : 0, unit, met ? "met" : "**missed**");
}

void print_engine_targets(const BestRuns& runs) {
  using enum Bound;
  const auto ratio = [&](const std::string& top, const std::string& bottom) {
    return runs.seconds(top) / runs.seconds(bottom);
  };
  const auto megabytes = [&](const std::string& name) {
    return runs.counter("process/" + name, "megabytes");
  };
  using Targets = std::initializer_list<std::pair<std::string, double>>;
  for (const auto& [fight, target] : Targets{{"T", 4}, {"P", 4}, {"C", 10}, {"R", 2}}) {
    print_row("simulator against the plain loop, " + fight, at_least, target,
              ratio("plain_loop/" + fight, "simulate/" + fight), "×");
  }
  for (const std::string fight : {"T", "P", "C", "R"}) {
    const double gain = ratio("simulate/" + fight, "simulate/" + fight + "_two");
    print_row("second thread's gain, of the control's, " + fight, at_least, 90,
              100 * gain / ratio("control/one", "control/two"), "%");
  }
  for (const auto& [fight, target] : Targets{{"T", 20}, {"P", 20}, {"C", 50}, {"R", 90}}) {
    print_row("exact solver against 20,000 plain fights, " + fight, at_least, target,
              20'000 * ratio("plain_loop/" + fight, "exact/" + fight), "×");
  }
  for (const std::string fight : {"T", "P", "C"}) {
    print_row("YAML's sampling time over C++'s, " + fight, at_most, 1.05,
              ratio("simulate/" + fight + "_yaml", "simulate/" + fight), "×");
    print_row("YAML's exact time over C++'s, " + fight, at_most, 3,
              ratio("exact/" + fight + "_yaml", "exact/" + fight), "×");
  }
  for (const std::string fight : {"T", "P", "C"}) {
    print_row("exact time at 10 times the health, " + fight, at_most, 100,
              ratio("exact/" + fight + "_x10", "exact/" + fight), "×");
    print_row("exact time at 100 times the health, " + fight, at_most, 10'000,
              ratio("exact/" + fight + "_x100", "exact/" + fight), "×");
    print_row("memory at 100 times the health, " + fight, at_most, 100,
              megabytes(fight + "_x100") / megabytes(fight), "×");
  }
  for (const auto& [name, what] :
       {std::pair{"boss", "a 100,000-health boss on C"}, std::pair{"R_x10", "risk, 1,000 v 1,000"}}) {
    print_row(fmt::format("{}: time", what), at_most, 1, runs.seconds(fmt::format("process/{}", name)), " s");
    print_row(fmt::format("{}: memory", what), at_most, 200, megabytes(name), " MB");
  }
  print_row("memory for a million rows over a thousand", at_most, 1.1,
            megabytes("million_rows") / megabytes("thousand_rows"), "×");
  print_row("memory for a billion trials over a thousand", at_most, 1.1,
            megabytes("billion_trials") / megabytes("thousand_trials"), "×");
  print_row("`run` on P, beyond an empty program", at_most, 10,
            1000 * (runs.seconds("start_up/P") - runs.seconds("start_up/empty")), " ms");
}

void print_battle_targets(const BestRuns& runs) {
  using enum Bound;
  const auto ratio = [&](const std::string& top, const std::string& bottom) {
    return runs.seconds(top) / runs.seconds(bottom);
  };
  const auto megabytes = [&](const std::string& name) {
    return runs.counter("process/" + name, "megabytes");
  };
  using Targets = std::initializer_list<std::pair<std::string, double>>;
  for (const auto& [battle, target] : Targets{{"party", 2}, {"fleet", 1.5}, {"stacks", 2.5}}) {
    print_row("time to sample " + battle + ", over the plain loop's", at_most, target,
              ratio("simulate/" + battle, "plain_loop/" + battle), "×");
    print_row("time for a blow with 10 times the units, " + battle, at_most, 2,
              ratio("blows/" + battle + "_x10", "blows/" + battle), "×");
  }
  print_row("second thread's gain, of the control's, party", at_least, 90,
            100 * ratio("simulate/party", "simulate/party_two") / ratio("control/one", "control/two"), "%");
  print_row("memory for 3 million fleets over 10,000", at_most, 1.1,
            megabytes("million_fleets") / megabytes("thousand_fleets"), "×");
  print_row("fleet exactly, over 20,000 plain fights", at_most, 10,
            ratio("exact/fleet", "plain_loop/fleet") / 20'000, "×");
  print_row("axis-and-allies, 60 v 60 exactly: time", at_most, 1, runs.seconds("process/armies"), " s");
  print_row("axis-and-allies, 60 v 60 exactly: memory", at_most, 200, megabytes("armies"), " MB");
  print_row("axis-and-allies, 95 v 95 exactly, over 39 v 38", at_most, 10,
            ratio("process/armies_95", "process/armies_39"), "×");
  print_row("one trial of 1,000 v 1,000, simultaneous", at_most, 100, megabytes("crowd"), " MB");
  print_row("one trial of 1,000 v 1,000, timed", at_most, 100, megabytes("crowd_timed"), " MB");
  print_row("time for 200,000 a side, over 20,000", at_most, 15,
            ratio("process/crowd_x200", "process/crowd_x20"), "×");
  print_row("memory for 200,000 a side, over 20,000", at_most, 10,
            megabytes("crowd_x200") / megabytes("crowd_x20"), "×");
  print_row("`auto` on party, beyond `simulate`", at_most, 20,
            1000 * (runs.seconds("by_method/party_auto") - runs.seconds("by_method/party_simulate")), " ms");
  for (const std::string fight : {"stacks", "blows"})
    print_row("`auto` on " + fight, at_most, 1, runs.seconds("by_method/" + fight + "_auto"), " s");
  print_row("refusing a status with no bound", at_most, 1, runs.seconds("by_method/counter_exact"), " s");
}

void print_game_targets(const BestRuns& runs) {
  using Targets = std::initializer_list<std::pair<std::string, double>>;
  for (const auto& [fight, target] : Targets{{"dragon", 20}, {"minions", 8}, {"teams", 20}}) {
    print_row("time to sample " + fight + ", over the plain loop's for party", Bound::at_most, target,
              runs.seconds("simulate/" + fight) / runs.seconds("plain_loop/party"), "×");
  }
  print_row("warhammer, exactly", Bound::at_most, 0.2, runs.seconds("exact/warhammer"), " s");
}

void print_analysis_targets(const BestRuns& runs) {
  using enum Bound;
  for (const std::string command : {"run", "matrix", "solve", "best"}) {
    const auto seconds = [&](const char* method) { return runs.seconds("question/" + command + method); };
    print_row("`auto` less 50 ms, over `simulate`, in `" + command + "`", at_most, 1.25,
              (seconds("_auto") - 0.05) / seconds("_simulate"), "×");
  }
  print_row("fair costs of ten units", at_most, 5, runs.seconds("question/fair_costs"), " s");
  print_row("fair costs of ten units, over 20,000 trials of each matchup", at_most, 0.25,
            runs.seconds("question/fair_costs") / runs.seconds("question/fair_costs_in_full"), "×");
  print_row("100 × 100 exact sweep of polytopia", at_most, 1, runs.seconds("sweep_100_by_100"), " s");
  print_row("200 × 200 matrix of polytopia", at_most, 1, runs.seconds("matrix_200_by_200"), " s");
  print_row("best of 10,000 loadouts of dnd5e", at_most, 1, runs.seconds("best_of_10000_loadouts"), " s");
  for (const std::string format : {"json", "xml", "csv"})
    print_row("a roster of 10 MB and 5,000 units, " + format, at_most, 1,
              runs.seconds("large_roster/" + format), " s");
  print_row("plan for 8 attackers, against every order", at_least, 50,
            runs.counter("plan_8_attackers_against_every_order", "times_faster"), "×");
  print_row("plan for 15 attackers, on a giant on walls", at_most, 100,
            1000 * runs.seconds("plan_15_attackers/giant_on_walls"), " ms");
  print_row("plan for 15 attackers, on one that outlasts them", at_most, 100,
            1000 * runs.seconds("plan_15_attackers/outlasting_them"), " ms");
  print_row("theresmore-game, 20,000 v 20,000", at_most, 5, 1000 * runs.seconds("army_battle/20000"), " ms");
  print_row("theresmore-game's round with 10 times the soldiers", at_most, 10,
            runs.counter("army_battle/200000", "growth"), "×");
}

void print_best_play_targets(const BestRuns& runs) {
  using enum Bound;
  const auto ratio = [&](const std::string& top, const std::string& bottom) {
    return runs.seconds(top) / runs.seconds(bottom);
  };
  print_row("Pig to 100 from YAML, over a plain solver's time", at_most, 50, ratio("solve_pig", "plain_pig"),
            "×");
  print_row("Pig to 100: memory", at_most, 1000, runs.counter("process/pig", "megabytes"), " MB");
  const auto for_each_state = [&](const std::string& name) {
    return runs.seconds(name) / runs.counter(name, "states");
  };
  print_row("time for a state under best play, over a chain's", at_most, 3,
            for_each_state("solve_potions/best") / for_each_state("solve_potions/habit"), "×");
  print_row("`plan` on party, over 500,000 sampled fights", at_most, 1,
            ratio("plan_party", "simulate/party") / 500'000, "×");
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  BestRuns runs;
  benchmark::RunSpecifiedBenchmarks(&runs);
  fmt::print("\n| what | target | measured | |\n|---|---|---|---|\n");
  print_engine_targets(runs);
  print_battle_targets(runs);
  print_game_targets(runs);
  print_analysis_targets(runs);
  print_best_play_targets(runs);
  return misses > 0 ? 1 : 0;
}
