#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "framework/analysis/best/best.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

/// Four slots of nine items, and each may stay empty: 10,000 loadouts of a race.
void best_of_10000_loadouts(benchmark::State& state) {
  std::string text = R"(
ruleset: dnd5e
attacker: {health: 30, armor_class: 12, attack_bonus: 3, damage_dice: 1d8, damage_bonus: 1}
defender: {health: 59, armor_class: 14, attack_bonus: 6, damage_dice: 2d8, damage_bonus: 4}
simulation: {threads: 2}
items:
)";
  for (const char* stat : {"health", "armor_class", "attack_bonus", "damage_bonus"}) {
    for (int bonus = 1; bonus <= 9; ++bonus)
      text += fmt::format("- {{name: {0} {1}, slot: {0}, {0}: {1}}}\n", stat, bonus);
  }
  const Fight fight = parse_fight(text, "bench", builtin_rulesets());
  const Shop shop = gear_shop(fight, "attacker", {});
  while (state.KeepRunning()) benchmark::DoNotOptimize(find_best(fight, shop, {}).tried);
  state.SetItemsProcessed(state.iterations() * 10'000);
}

BENCHMARK(best_of_10000_loadouts)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace battlecalc
