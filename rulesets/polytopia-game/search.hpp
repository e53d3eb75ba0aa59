#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "framework/model/settings.hpp"
#include "rulesets/polytopia-game/combatant.hpp"

namespace battlecalc::polytopia_game {

/// The most attackers that a search takes: a state holds a bit for each.
inline constexpr std::size_t max_planned_attackers = 64;

/// The most turns that a search tries, and states that it keeps for one count of attackers, before it
/// settles for the best so far. Both are scaled by `Settings::effort`.
inline constexpr double max_searched_turns = 12e6;
inline constexpr double max_states_in_a_layer = 600'000;

/// One way in which an attacker may act.
struct Move {
  std::size_t attacker;
  Combatant unit;
  std::int64_t worth;  ///< What its fall adds to `Cost::lost`.
};

/// What an attack has cost, most important first.
struct Cost {
  std::int64_t lost = 0;
  std::int64_t health = 0;
  std::int64_t used = 0;

  auto operator<=>(const Cost&) const = default;
};

struct BestAttack {
  std::vector<std::size_t> moves{};  ///< In order, as places in the list that was searched.
  std::int64_t defender_health = 0;
  Cost cost{};
  bool proven = true;
};

/// The moves, at most one for each attacker, that leave the defender weakest and then cost least.
/// An attacker's moves must be next to each other in `moves`.
BestAttack find_best_attack(const std::vector<Move>& moves, const Combatant& defender,
                            const Settings& settings);

}  // namespace battlecalc::polytopia_game
