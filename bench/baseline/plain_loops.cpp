#include "bench/baseline/plain_loops.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <random>

namespace battlecalc::plain {
namespace {

const Stats& stats_of(const Scenario& scenario, Side side) { return scenario.unit(side).stats; }

struct CursebreakerAttack {
  CursebreakerAttack(const Stats& self, const Stats& target)
      : accuracy(self["melee_accuracy"]),
        maximum(static_cast<int>(self["max_damage"])),
        crit_points(2 + static_cast<int>(self["critical_strike"])),
        interval(std::llround(1000 * self["interval"])),
        attack_roll(0, accuracy),
        guard_roll(0, target["melee_protection"]),
        damage_roll(1, maximum) {
    while (extra_rolls < 10 && accuracy - target["melee_protection"] >= 10 << extra_rolls) ++extra_rolls;
  }

  int roll(std::mt19937_64& random) {
    const bool critical = crit_roll(random) > 100 - crit_points;
    const double attack = critical ? accuracy : attack_roll(random);
    if (guard_roll(random) > attack) return 0;
    if (critical) return maximum * 3 / 2;
    int best = damage_roll(random);
    for (int extra = 0; extra < extra_rolls; ++extra) best = std::max(best, damage_roll(random));
    return best;
  }

  double accuracy;
  int maximum;
  int crit_points;
  int extra_rolls = 0;
  std::int64_t interval;
  std::uniform_int_distribution<int> crit_roll{0, 100};
  std::uniform_real_distribution<double> attack_roll;
  std::uniform_real_distribution<double> guard_roll;
  std::uniform_int_distribution<int> damage_roll;
};

}  // namespace

Totals theresmore(const Scenario& scenario, std::int64_t fights) {
  const Stats& attacker = stats_of(scenario, Side::attacker);
  const Stats& defender = stats_of(scenario, Side::defender);
  const double dealt = std::max(scenario.rules["min_damage"], attacker["attack"] - defender["defence"]);
  const double suffered = std::max(scenario.rules["min_damage"], defender["attack"] - attacker["defence"]);
  const PerSide<double> full{attacker["health"], defender["health"]};
  std::uniform_real_distribution<double> factor{1 - scenario.rules["variance"],
                                                1 + scenario.rules["variance"]};
  std::mt19937_64 random{1};
  Totals totals;
  for (; fights > 0; --fights) {
    PerSide<double> health = full;
    int turns = 0;
    while (health.attacker > 0) {
      ++turns;
      if ((health.defender -= dealt * factor(random)) <= 0) break;
      ++turns;
      health.attacker -= suffered * factor(random);
    }
    totals.attacker_wins += static_cast<double>(health.attacker > 0);
    totals.duration += turns;
    totals.attacker_damage_taken += full.attacker - health.attacker;
  }
  return totals;
}

Totals polytopia(const Scenario& scenario, std::int64_t fights) {
  const Stats& attacker = stats_of(scenario, Side::attacker);
  const Stats& defender = stats_of(scenario, Side::defender);
  const auto base = [](double attack, double defence) { return attack * (1 - defence / (defence + 5)); };
  const double dealt = base(attacker["attack"], defender["defence"] * scenario.rules["terrain"]);
  const double suffered = base(defender["attack"], attacker["defence"]);
  const PerSide<double> full{attacker["health"], defender["health"]};
  std::bernoulli_distribution attacker_crit{attacker["stars"] / 100};
  std::bernoulli_distribution defender_crit{defender["stars"] / 100};
  std::uniform_real_distribution<double> factor{1 - scenario.rules["variance"],
                                                1 + scenario.rules["variance"]};
  std::mt19937_64 random{1};
  Totals totals;
  for (; fights > 0; --fights) {
    PerSide<double> health = full;
    int rounds = 0;
    while (health.attacker > 0) {
      ++rounds;
      health.defender -= dealt * (attacker_crit(random) ? 1.5 : 1) * factor(random);
      if (health.defender <= 0) break;
      health.attacker -= suffered * (defender_crit(random) ? 1.5 : 1) * factor(random);
    }
    totals.attacker_wins += static_cast<double>(health.attacker > 0);
    totals.duration += rounds;
    totals.attacker_damage_taken += full.attacker - health.attacker;
  }
  return totals;
}

Totals cursebreaker(const Scenario& scenario, std::int64_t fights) {
  CursebreakerAttack player{stats_of(scenario, Side::attacker), stats_of(scenario, Side::defender)};
  CursebreakerAttack enemy{stats_of(scenario, Side::defender), stats_of(scenario, Side::attacker)};
  const auto enemy_health = static_cast<int>(stats_of(scenario, Side::defender)["health"]);
  std::mt19937_64 random{1};
  Totals totals;
  for (; fights > 0; --fights) {
    PerSide<std::int64_t> next_attack;
    int taken = 0;
    for (int health = enemy_health; (health -= player.roll(random)) > 0;) {
      next_attack.attacker += player.interval;
      for (; next_attack.defender < next_attack.attacker; next_attack.defender += enemy.interval)
        taken += enemy.roll(random);
    }
    ++totals.attacker_wins;
    totals.duration += static_cast<double>(next_attack.attacker) / 1000;
    totals.attacker_damage_taken += taken;
  }
  return totals;
}

Totals risk(const Scenario& scenario, std::int64_t fights) {
  const PerSide<int> full{static_cast<int>(stats_of(scenario, Side::attacker)["armies"]),
                          static_cast<int>(stats_of(scenario, Side::defender)["armies"])};
  std::uniform_int_distribution<int> die{1, 6};
  std::mt19937_64 random{1};
  const auto throw_dice = [&](int count) {
    std::array<int, 3> dice{};
    std::generate_n(dice.begin(), count, [&] { return die(random); });
    std::sort(dice.begin(), dice.end(), std::greater{});
    return dice;
  };
  Totals totals;
  for (; fights > 0; --fights) {
    PerSide<int> armies = full;
    int throws = 0;
    for (; armies.attacker > 0 && armies.defender > 0; ++throws) {
      const auto attack = throw_dice(std::min(3, armies.attacker));
      const auto guard = throw_dice(std::min(2, armies.defender));
      const int pairs = std::min({2, armies.attacker, armies.defender});
      for (int pair = 0; pair < pairs; ++pair)
        --(attack[pair] > guard[pair] ? armies.defender : armies.attacker);
    }
    totals.attacker_wins += static_cast<double>(armies.attacker > 0);
    totals.duration += throws;
    totals.attacker_damage_taken += full.attacker - armies.attacker;
  }
  return totals;
}

}  // namespace battlecalc::plain
