#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rulesets/polytopia-game/combatant.hpp"

namespace battlecalc::polytopia_game {

/// The game's formula for one blow. The schema's bounds keep every product under 2^63.
struct Forces {
  std::int64_t attack;         ///< A
  Guard guard;                 ///< B and D
  std::int64_t attack_force;   ///< Fa
  std::int64_t defence_force;  ///< Fd

  std::int64_t total() const { return attack_force + defence_force; }
  std::int64_t damage() const;
  std::int64_t retaliation() const;
};

/// How the two units of an exchange stand.
struct Standing {
  std::int64_t attacker_health;
  Condition defender;
};

/// One blow of an attacker with any retaliation, or the sting of the defender's tentacles.
struct Exchange {
  bool is_sting = false;
  Forces forces;
  std::int64_t dealt = 0;  ///< By the attacker, overkill included.
  std::int64_t taken = 0;
  std::string_view unanswered{};  ///< Why the defender did not retaliate; empty if it did.
  Standing before;
  Standing after;
};

/// One attacker's whole turn against a defender that still stands. The chain and the planner both go
/// through this. Each exchange is added to `exchanges`, if given.
Standing take_turn(const Combatant& attacker, const Combatant& defender, const Condition& condition,
                   std::vector<Exchange>* exchanges = nullptr);

}  // namespace battlecalc::polytopia_game
