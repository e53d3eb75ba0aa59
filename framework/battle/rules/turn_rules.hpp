#pragma once

#include <functional>
#include <optional>
#include <string>

#include "framework/battle/rules/terms.hpp"
#include "framework/battle/rules/turn_order.hpp"
#include "framework/policy/slots.hpp"

namespace battlecalc::battle {

class Compiler;

/// One step of a fight, or several, as the way to write its instructions. See steps/steps.hpp.
using Steps = std::function<void(Compiler&)>;

/// Steps that have a frame of their own.
struct Procedure {
  std::string name;
  Steps steps{};
  Location where{};
  bool returns_amount = false;  ///< What it leaves in `amount_slot` goes back to its caller.
};

/// A schedule as what it says of each unit, which serves for any number of them. Each member means what the
/// key of its name does in the ruleset language.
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
  bool declare = false;
  std::shared_ptr<const Procedure> start{};
  std::shared_ptr<const Procedure> round{};
  bool all_act = false;  ///< Some step is a volley of actions.
  std::string unit = "rounds";
  /// A schedule in C++. Until `asked` has been, it stands for all the above.
  std::optional<ScheduleSlot> policy{};
  std::string words{};

  /// Whether each round is known to give every unit its action.
  bool gives_turns() const { return !round || all_act; }
  /// With one turn for each of `attacks`.
  Schedule turns_of_a_duel(const Context& context) const;
  /// The same with all that its policy says as the fight opens. Only the order of a round is left to that.
  TurnRules asked(const Context& opening) const;
  std::string describe() const;
};

/// Gives each turn of a side as many times over as it has strikes.
void repeat_turns(Rounds& rounds, PerSide<int> strikes);

}  // namespace battlecalc::battle
