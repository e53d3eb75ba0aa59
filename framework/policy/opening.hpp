#pragma once

#include <optional>

#include "framework/policy/duel.hpp"

namespace battlecalc {

/// Both sides' health and statuses before the fight.
State starting_conditions(const DuelSlots& duel, const Scenario& scenario);

/// The attack that a side would make before the fight.
struct FirstAttack {
  FirstAttack(const DuelSlots& duel, const Scenario& scenario, StateView conditions, Side side);

  std::optional<Strike> strike;  ///< Empty when it needs `Context::draw`.
  bool is_fixed;                 ///< Whether it would be the same in any state.
};

/// A duel before its first blow.
class Opening {
 public:
  Opening(const DuelSlots& duel, const Scenario& scenario);

  /// False when the schedule is sure never to give this side a turn.
  bool may_strike(Side side) const;
  /// Worked out when first asked for.
  FirstAttack& attack(Side side);

  const DuelSlots& duel;
  const Scenario& scenario;
  State conditions;
  Schedule schedule;
  bool schedule_is_fixed;

 private:
  PerSide<std::optional<FirstAttack>> attacks_;
};

Chain make_chain(Opening opening);

}  // namespace battlecalc
