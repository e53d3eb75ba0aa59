#pragma once

#include <optional>
#include <string>

#include "framework/policy/combat/turn_order.hpp"
#include "framework/policy/duel.hpp"

namespace battlecalc::combat {

/// A schedule as what it says of each unit, which serves for any number of them. Each member means what the
/// key of its name does in the ruleset language. As the `ask` of a ScheduleSlot, it also gives a duel's.
struct TurnRules {
  std::optional<Term> attacks{};
  std::optional<Term> follow_ups{};
  std::optional<Term> strikes{};
  std::optional<Term> initiative{};
  std::optional<Term> interval{};  ///< Given if and only if the fight is timed.
  std::optional<Term> delay{};
  std::optional<Term> waits_first{};
  std::optional<Term> limit{};
  std::optional<Term> until{};
  std::optional<Term> never_falls{};
  Ties ties = Ties::attacker;
  bool interleave = false;
  bool reroll = true;
  bool counts_turns = false;
  bool asks_for_orders = false;  ///< Each round's order comes from a schedule policy in C++.
  std::string unit = "rounds";

  /// With one turn for each of `attacks`.
  Schedule turns_of_a_duel(const Context& context) const;
  /// With one turn for each strike.
  Schedule operator()(const Context& context) const;

  std::string describe() const;
};

/// Null for a schedule policy in C++.
inline const TurnRules* turn_rules_in(const DuelSlots& duel) { return duel.schedule.ask.target<TurnRules>(); }

/// The duel's own, or those that follow from asking its schedule policy about each pair of units.
TurnRules turn_rules_of(const DuelSlots& duel, const Context& opening);

/// The schedule policy's answer, checked, with its chances summing to 1.
Schedule ask_schedule(const ScheduleSlot& slot, const Context& context);

/// Gives each turn of a side as many times over as it has strikes.
void repeat_turns(Rounds& rounds, PerSide<int> strikes);

/// Each is "" if the value will do.
std::string fault_of_count(double value, double most);
std::string fault_of_time(double seconds, bool may_be_zero);

}  // namespace battlecalc::combat
