#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "framework/ruleset/roster.hpp"

namespace battlecalc::polytopia_game {

/// The skills that bear on a fight.
enum class Skill {
  consumed,
  convert,
  doubleattack,
  explode,
  freeze,
  infiltrate,
  poison,
  splash,
  never_veteran,
  stiff,
  stomp,
  surprise,
  tentacles,
};

inline constexpr std::array<std::string_view, 13> skill_names{
    "consumed", "convert", "doubleattack", "explode", "freeze",   "infiltrate", "poison",
    "splash",   "static",  "stiff",        "stomp",   "surprise", "tentacles"};

enum class Action { attack, splash, explode, stay };
inline constexpr std::array<const char*, 4> action_names{"attack", "splash", "explode", "stay"};

constexpr const char* name_of(Action action) { return action_names.at(static_cast<std::size_t>(action)); }

/// What a fight may change in a unit.
struct Condition {
  std::int64_t health = 0;  ///< 0 once it is captured, too.
  bool poisoned = false;
  bool frozen = false;
  bool captured = false;

  bool operator==(const Condition&) const = default;
};

/// A unit's defence in the game's whole numbers.
struct Guard {
  std::int64_t bonus = 0;    ///< B
  std::int64_t defence = 0;  ///< D

  bool operator==(const Guard&) const = default;
};

/// A unit with every default worked out, in the game's whole numbers.
struct Combatant {
  std::int64_t attack = 0;  ///< A
  std::int64_t sting = 0;   ///< The A of its tentacles.
  Guard guard{};
  Guard poisoned_guard{};
  std::int64_t max_health = 0;
  std::int64_t range = 0;
  std::int64_t stars = 0;
  std::bitset<skill_names.size()> skills{};
  Condition start{};

  Action action = Action::attack;
  std::int64_t distance = 0;
  bool moved = true;
  int attacks = 1;

  bool has(Skill skill) const { return skills[static_cast<std::size_t>(skill)]; }
  /// Whether it has the skill that its action needs.
  bool is_able() const;
  /// The greatest distance at which its action reaches the defender.
  std::int64_t reach() const;
  bool operator==(const Combatant&) const = default;
};

struct Engagement {
  std::vector<Combatant> attackers;
  Combatant defender;
};

/// The words of a `skills` stat.
std::vector<std::string> skill_words(std::string_view skills);

/// Whether the unit is a ship that takes its health from its passenger.
bool carries_passenger(const Unit& unit);

/// The roster's unit of this id or name if it can be a passenger, or else null.
const Unit* find_passenger(const Roster& roster, std::string_view name);

Combatant combatant_of(const Unit& unit, const Roster& roster);
Engagement engagement_of(const Scenario& scenario, const Roster& roster);

}  // namespace battlecalc::polytopia_game
