#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/battle/steps/steps.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc::reading {

using battle::ActionRules;
using battle::Aiming;
using battle::BlowRules;
using battle::Steps;
using battle::steps::Whom;

/// The parts of a blow as a file gives them. Each is null if it is not given.
struct BlowNodes {
  const Node* crit = nullptr;
  const Node* hit = nullptr;
  const Node* damage = nullptr;
  const Node* effects = nullptr;

  static BlowNodes in(const Section& section) {
    return {section["crit"], section["hit"], section["damage"], section["effects"]};
  }
  std::array<const Node*, 4> all() const { return {crit, hit, damage, effects}; }
  bool is_empty() const { return all() == BlowNodes{}.all(); }
  /// With what it does not give taken from `under`.
  BlowNodes over(const BlowNodes& under) const {
    const auto either = [](const Node* own, const Node* other) { return own != nullptr ? own : other; };
    return {either(crit, under.crit), either(hit, under.hit), either(damage, under.damage),
            either(effects, under.effects)};
  }
};

/// What happens when a unit that has a condition is given it again.
enum class Stacking { refresh, add, extend, keep, separate };

struct Condition {
  std::string name;
  Section section;
  Stacking stacking = Stacking::refresh;
  std::string
      counts{};  ///< The event that takes 1 from what is left of it. Empty if it lasts until it is cleared.
  std::vector<std::pair<std::string, Written>> values{};
  bool keeps_source = false;

  bool has_stacks() const { return stacking == Stacking::add || stacking == Stacking::separate; }
  std::string unit_of_time() const {
    if (counts.starts_with("turn_") || counts.starts_with("round_"))
      return counts.substr(0, counts.find('_'));
    return counts == "tick" ? counts : "time";
  }
};

/// A procedure is read once for each set of kinds that its arguments have.
struct ProcedureText {
  struct Version {
    std::vector<Shape> shapes;
    std::shared_ptr<const battle::Procedure> procedure;
    bool attacks;
  };

  std::vector<std::string> parameters;
  const Node* steps;
  std::vector<Version> versions{};
  bool is_being_read = false;
};

/// What the readers of one game's combat share.
struct Combat {
  const Section& file;
  Compilation& compilation;
  battle::Rules& rules;
  BlowRules base;  ///< The parts of the plain attack that the file does not give.
  std::map<std::string, Condition> conditions{};
  std::map<std::string, ProcedureText> procedures{};
  std::set<std::string> raised{};  ///< The events that some step raises.
  std::set<const Node*> used_parts{};
  bool declares = false;
};

/// Calls `visit` for each value of this key, at any depth.
void each_under(const Node& node, std::string_view key, const std::function<void(const Node&)>& visit);

// statuses.cpp
/// Gives the rules and the schema their statuses, once no formula can add another.
void finish_statuses(Combat& combat);

// blow.cpp
/// A blow, and the effects that must wait until it has landed, each with the flag that says whether it
/// applies.
struct ReadBlow {
  BlowRules rules;
  std::vector<std::pair<std::string, const Node*>> later{};
};
/// With `is_attack`, what `nodes` do not give is the base's.
ReadBlow read_blow(const BlowNodes& nodes, bool is_attack, const Scope& scope, Combat& combat);

// The parts of an attack share one binder, and so their named rolls.
void read_hit(const Node& node, Binder& attack, Compilation& compilation, BlowRules& blow);
void read_crit(const Node& node, Binder& attack, Compilation& compilation, BlowRules& blow);
void read_damage(const Node& node, Binder& attack, Compilation& compilation, BlowRules& blow);
/// Its words begin with `lead`.
void read_effects(const Node& node, const std::string& lead, Binder& attack, Compilation& compilation,
                  ReadBlow& blow);
/// Adds the rolls that a finished attack's parts share.
void add_shared_rolls(const Binder& attack, BlowRules& rules);

// schedule.cpp
battle::TurnRules read_schedule(const Node& node, Combat& combat);

// actions.cpp
/// Tells formulas what `self.action` and the name of each `for_each` may be.
void name_choices(Combat& combat);
/// Reads the plain attack, `actions` and `triggers`.
void read_actions(Combat& combat);
/// The name of an event, or "" after a mistake.
std::string read_event(const Node& node, Combat& combat);
/// The names that every action's formulas have, for one with this event.
Scope scope_of_action(const std::string& event, const Combat& combat);

// conditions.cpp
void name_conditions(Combat& combat);
/// Adds their triggers to the rules.
void read_conditions(Combat& combat);

// description.cpp
void read_own_words(Combat& combat);
/// Adds what `describe` says of the steps that belong to no action, and of the names that it has used.
void describe_the_rest(Combat& combat);

// steps/procedures.cpp
void name_procedures(Combat& combat);
/// A procedure that nothing runs is checked all the same.
void check_procedures(Combat& combat);

}  // namespace battlecalc::reading
