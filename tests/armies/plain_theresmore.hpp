#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "framework/model/scenario.hpp"

// Theresmore's rules on normal difficulty, soldier by soldier. It shares no code with the ruleset.
namespace battlecalc::armies_test::plain {

struct Kind {
  double attack;
  int category;
  int splash;
  double trample_percent;
  int alive;
};

struct Soldier {
  std::size_t kind;
  double defence;
  bool fallen = false;
};

struct Army {
  std::vector<Kind> kinds;
  std::vector<std::size_t> strikers;
  std::vector<Soldier> line;
  double damage_taken = 0;
  double losses = 0;
};

inline Army army_of(const std::vector<Unit>& units, Side side) {
  Army army;
  for (const Unit& unit : units) {
    const Stats& stats = unit.stats;
    const auto whole = [&](const char* stat) { return static_cast<int>(stats[stat]); };
    army.strikers.push_back(army.kinds.size());
    army.line.insert(army.line.end(), whole("count"),
                     {army.kinds.size(), stats["defence"] + stats["defence_bonus"]});
    army.kinds.push_back({stats["attack"] + stats["attack_bonus"], whole("category"), whole("splash"),
                          stats["trample_percent"], whole("count")});
  }
  if (side == Side::defender) {
    std::vector<double> order(units.size());
    std::ranges::transform(units, order.begin(), [](const Unit& unit) { return unit.stats["order"]; });
    std::ranges::stable_sort(army.strikers, {}, [&](std::size_t kind) { return army.kinds[kind].category; });
    std::ranges::stable_sort(army.line, {}, [&](const Soldier& soldier) { return order[soldier.kind]; });
  }
  return army;
}

/// Whether it was a killing blow.
inline bool hit(Army& army, Soldier& soldier, const Kind& striker, double attack) {
  constexpr std::array prey{1, 2, 3, 4, 1};
  const double damage = prey.at(striker.category) == army.kinds[soldier.kind].category ? 2 * attack : attack;
  if (!soldier.fallen) army.damage_taken += damage;
  if (damage < soldier.defence) {
    soldier.defence -= damage;
    return false;
  }
  soldier.fallen = true;
  return true;
}

inline void strike(Army& army, const Kind& striker, std::size_t& first) {
  std::vector<Soldier>& line = army.line;
  while (first < line.size() && line[first].fallen) ++first;
  int reach = striker.splash;
  for (std::size_t place = first; place < line.size() && reach > 0; ++place) {
    if (line[place].fallen) continue;
    hit(army, line[place], striker, striker.attack);
    --reach;
  }
  double attack = striker.splash > 0 ? 0 : striker.attack;
  for (std::size_t place = first; place < line.size() && attack > 0; ++place) {
    if (!hit(army, line[place], striker, attack)) break;
    attack = std::floor((attack - line[place].defence) * (striker.trample_percent / 100));
  }
}

/// Gives the count of rounds. Someone must have an attack for as long as both sides stand.
inline int fight(PerSide<Army>& armies) {
  int rounds = 0;
  for (; !armies.attacker.line.empty() && !armies.defender.line.empty(); ++rounds) {
    for (const Side side : both_sides) {
      std::size_t first = 0;
      for (const std::size_t index : armies[side].strikers) {
        const Kind& kind = armies[side].kinds[index];
        for (int soldier = 0; soldier < kind.alive; ++soldier) strike(armies[opponent(side)], kind, first);
      }
    }
    for (const Side side : both_sides) {
      Army& army = armies[side];
      for (const Soldier& soldier : army.line) army.kinds[soldier.kind].alive -= soldier.fallen ? 1 : 0;
      army.losses +=
          static_cast<double>(std::erase_if(army.line, [](const Soldier& one) { return one.fallen; }));
    }
  }
  return rounds;
}

inline PerSide<Army> armies_of(const Scenario& scenario) {
  return {army_of(scenario.sides.attacker, Side::attacker), army_of(scenario.sides.defender, Side::defender)};
}

}  // namespace battlecalc::armies_test::plain
