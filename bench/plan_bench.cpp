#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>

#include "framework/analysis/plan/plan.hpp"
#include "framework/engine/run.hpp"
#include "rulesets/builtin.hpp"
#include "rulesets/polytopia-game/blow.hpp"

namespace battlecalc {
namespace {

Fight army_fight(std::string_view ruleset, std::string_view attacker, std::string_view defender) {
  static const Registry registry = builtin_rulesets();
  return parse_fight(
      fmt::format("{{ruleset: {}, attacker: [{}], defender: {}}}", ruleset, attacker, defender), "bench",
      registry);
}

/// This many different attackers.
Fight siege(std::size_t count, std::string_view defender) {
  constexpr std::array kinds{"warrior",  "archer",   "rider",      "swordsman", "kiton",
                             "catapult", "knight",   "icearcher",  "defender",  "dagger",
                             "phychi",   "polytaur", "tridention", "hexapod",   "battlesled"};
  return army_fight(
      "polytopia-game",
      fmt::format("{{unit: {}}}", fmt::join(kinds.begin(), kinds.begin() + count, "}, {unit: ")), defender);
}

/// The baseline: every order, stopping after any attacker, by the same blow as the planner.
std::array<std::int64_t, 4> try_every_order(const polytopia_game::Engagement& engagement) {
  std::vector<std::size_t> order(engagement.attackers.size());
  std::iota(order.begin(), order.end(), 0);
  std::array<std::int64_t, 4> best{engagement.defender.start.health};
  do {
    polytopia_game::Condition defender = engagement.defender.start;
    std::array<std::int64_t, 4> rank{};
    for (std::size_t turn = 0; turn < order.size() && defender.health > 0; ++turn) {
      const polytopia_game::Combatant& attacker = engagement.attackers[order[turn]];
      const polytopia_game::Standing after = take_turn(attacker, engagement.defender, defender);
      defender = after.defender;
      rank = {defender.health, rank[1] + (after.attacker_health == 0 ? 1 : 0),
              rank[2] + attacker.start.health - after.attacker_health, rank[3] + 1};
      best = std::min(best, rank);
    }
  } while (std::ranges::next_permutation(order).found);
  return best;
}

template <std::invocable Work>
double mean_seconds_of(int times, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  for (int time = 0; time < times; ++time) benchmark::DoNotOptimize(work());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / times;
}

/// Target: `times_faster` is at least 50. The plan's time includes working out its fight.
void plan_8_attackers_against_every_order(benchmark::State& state) {
  const Fight fight = siege(8, "{unit: giant, defence_bonus: walls}");
  const auto engagement = polytopia_game::engagement_of(fight.scenario, *fight.ruleset->roster);
  double planning = 0;
  double trying = 0;
  while (state.KeepRunning()) {
    const double plan = mean_seconds_of(50, [&] { return plan_fight(fight); });
    state.SetIterationTime(plan);
    planning += plan;
    trying += mean_seconds_of(1, [&] { return try_every_order(engagement); });
  }
  state.counters["times_faster"] = trying / planning;
}
BENCHMARK(plan_8_attackers_against_every_order)
    ->UseManualTime()
    ->Iterations(20)
    ->Unit(benchmark::kMicrosecond);

/// Target: under 100 ms. A defender that outlasts them is the hard case, since no kill prunes the search.
void plan_15_attackers(benchmark::State& state, const char* defender) {
  const Fight fight = siege(15, defender);
  while (state.KeepRunning()) {
    if (!plan_fight(fight).plan.exhaustive) state.SkipWithError("the search was cut short");
  }
}
BENCHMARK_CAPTURE(plan_15_attackers, giant_on_walls, "{unit: giant, defence_bonus: walls}")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(plan_15_attackers, outlasting_them, "{unit: giant, defence_bonus: walls, max_health: 200}")
    ->Unit(benchmark::kMillisecond);

/// Two armies of this many soldiers each, with splash, trample and plain strikes on both sides.
Fight pitched_battle(std::int64_t soldiers) {
  const auto stacks = [&](std::array<const char*, 4> units) {
    const std::string rest = fmt::format(", count: {}}}", soldiers / 4);
    return fmt::format("{{unit: {}{}", fmt::join(units, rest + ", {unit: "), rest);
  };
  return army_fight("theresmore-game", stacks({"paladin", "cuirassier", "line_infantry", "trebuchet"}),
                    fmt::format("[{}]", stacks({"orc_worker", "orc_warrior", "draconic_mage", "wyvern"})));
}

/// Targets: 20,000 a side in a few milliseconds, and `growth` no more than the 10 times as many soldiers.
void army_battle(benchmark::State& state) {
  const Fight fight = pitched_battle(state.range(0));
  const auto solve = [](const Fight& one) { return run(*one.ruleset, one.scenario); };
  while (state.KeepRunning()) benchmark::DoNotOptimize(solve(fight));

  const auto seconds_a_round = [&](const Fight& one) {
    return mean_seconds_of(200, [&] { return solve(one); }) / *solve(one).metrics["duration"];
  };
  state.counters["growth"] = seconds_a_round(fight) / seconds_a_round(pitched_battle(state.range(0) / 10));
}
BENCHMARK(army_battle)->Arg(2'000)->Arg(20'000)->Arg(200'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace battlecalc
