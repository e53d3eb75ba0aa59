#pragma once

#include <optional>
#include <vector>

#include "framework/policy/compose.hpp"

namespace battlecalc {

/// The most units on a side, over all its waves.
inline constexpr int max_units = 1000;

/// A fight before its first blow: who is in it, with what health and statuses.
class Opening {
 public:
  Opening(const DuelSlots& duel, const Scenario& scenario);

  detail::Scene scene(int wave = 0) const;
  int first_unit(Side side, int wave = 0) const;
  /// The first unit of the other side, in the wave that this entry is in, or the first.
  int first_enemy(const detail::Entry& entry) const { return first_unit(opponent(entry.side), entry.wave); }

  /// False when the schedule is sure never to give this side of a duel a turn.
  bool may_strike(Side side) const;
  /// How often each unit of the entry may take the action; infinite if there is no limit.
  std::vector<double> uses_of(const Action& action, const detail::Entry& entry) const;
  /// False when no unit of the entry could ever take the action.
  bool may_take(const Action& action, const detail::Entry& entry) const;

  const DuelSlots& duel;
  const Scenario& scenario;
  std::vector<detail::Entry> entries;
  int units = 0;
  int waves = 1;
  State conditions;  ///< Each unit's health and then its statuses.

 private:
  void list_entries();
  /// A term's value for each unit of an entry, before the fight.
  std::vector<double> before_fight(const Term& term, const detail::Entry& entry) const;
};

/// The attack that a side's first unit would make at the start.
struct FirstAttack {
  FirstAttack(const Opening& opening, Side side);

  std::optional<Strike> strike;  ///< Empty when it needs `Context::draw`.
  bool reads_state;
};

/// Those that have been worked out so far.
using FirstAttacks = PerSide<std::optional<FirstAttack>>;

}  // namespace battlecalc
