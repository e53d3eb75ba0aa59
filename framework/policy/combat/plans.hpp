#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "framework/policy/combat/blows.hpp"

namespace battlecalc::combat {

/// An action, made ready for the units of one entry.
struct ActionPlan {
  ActionPlan(const ActionRules& its_rules, const Owner& its_owner, std::size_t its_counter);

  Blows& blows_on(std::size_t target) {
    Blows* known = blows_[target].get();
    return known != nullptr ? *known : add_blows(target);
  }

  const ActionRules& rules;
  Aim aim;
  Side targets;
  Pick pick;
  bool is_unconditional = false;  ///< It has no uses, cooldown or `when`.
  bool takes_any_one = false;     ///< It strikes one standing unit, and only `pick` says which.
  int fixed_strikes = -1;         ///< If they are always the same.
  std::size_t counter;
  std::size_t damage_counter;
  BoundTerm when;
  BoundTerm strikes;
  BoundTerm per_round;
  BoundTerm cooldown;
  BoundTerm interval;
  BoundTerm where;
  BoundTerm rank;  ///< The formula of `least` or `most`.
  BoundTerm count;
  std::vector<BoundTerm> once;
  Owner owner;

 private:
  Blows& add_blows(std::size_t target);

  std::vector<std::unique_ptr<Blows>> blows_;  ///< By the target's entry.
};

/// All the rules, made ready for the units of one entry.
struct EntryPlan {
  EntryPlan(const Owner& its_owner, bool cannot_fall);

  std::vector<std::unique_ptr<ActionPlan>> actions;  ///< As in the lineup; null for one that it never takes.
  const Repertoire& repertoire;
  Owner owner;
  BoundTerm never_falls;
  BoundTerm max_health;
  BoundTerm attacks;
  BoundTerm follow_ups;
  BoundTerm initiative;
  BoundTerm interval;
  BoundTerm delay;
  BoundTerm waits_first;
  BoundTerm until;                  ///< Only for attackers.
  std::vector<BoundTerm> measures;  ///< Only for the entry of the first attacker.
};

/// The plans of the entries that are in one wave's fight.
struct WavePlans {
  WavePlans(const Lineup& lineup, int wave, std::optional<Side> cannot_fall);

  std::vector<std::unique_ptr<EntryPlan>> entries;
  std::vector<EntryPlan*> by_unit;
  bool has_fixed_order;    ///< Neither chance nor the state decides who goes first.
  bool has_one_turn_each;  ///< In every round.
};

}  // namespace battlecalc::combat
