#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "framework/battle/machine/machine.hpp"

namespace battlecalc::play {

/// An option apart from its target.
struct Deed {
  const battle::ActionRules* action = nullptr;  ///< Null for passing, or where only a target is chosen.
  double item = 0;
  std::string words{};  ///< Left empty where speed matters.

  bool operator==(const Deed& other) const { return action == other.action && item == other.item; }
};

/// A number that a player can see at a glance, as the unit that chooses sees it.
struct Fact {
  enum Kind {
    health,
    enemy_health,
    ally_health,
    allies,
    enemies,
    lead,
    health_lead,
    status,
    enemy_status,
    uses,
    enemy_uses
  };

  Kind kind;
  std::size_t which = 0;  ///< Of the statuses, or of the program's counts of uses.

  double value(const battle::Machine& machine, int unit) const;
  bool operator==(const Fact&) const = default;
};

/// Those that can differ in this fight, the plainest first.
std::vector<Fact> facts_of(const battle::Program& program);

/// A decision, as far as a playbook looks at it.
struct Situation {
  struct Offered {
    Deed deed;
    int target;  ///< Below 0 for none.
    int target_entry;
    double target_health;
    bool is_at_enemy;
  };

  void read(const battle::Machine& machine, const battle::Decision& decision);
  bool offers(const Deed& deed) const;

  int entry = 0;
  std::size_t habit = 0;
  std::vector<Offered> options;
};

/// Tactics that a person could follow: the habit, with a few changes.
struct Playbook {
  struct Bound {
    Fact fact;
    double limit;
    bool is_at_most;

    bool holds(double value) const { return is_at_most ? value <= limit : value >= limit; }
  };

  struct Rule {
    int entry;  ///< Below 0 for all of the side's.
    Deed deed;
    std::optional<Deed> in_place_of;
    std::vector<Bound> when;
  };

  using FactReader = std::function<double(const Fact&)>;

  bool empty() const { return rules.empty() && targets.empty() && !at_enemies && !at_allies; }
  /// Empty for the habit.
  std::optional<std::size_t> choose(const Situation& situation, const FactReader& value_of) const;
  /// The option that it would take for a deed that is on offer.
  std::size_t aim(const Situation& situation, const Deed& deed) const;
  /// The machine must outlive the tactic.
  battle::Tactic tactic_for(const battle::Machine& machine) const;

  std::vector<Rule> rules;   ///< Each in turn may change what those before it would do.
  std::vector<int> targets;  ///< The entries that are aimed at before any other, in order.
  std::optional<Pick> at_enemies;
  std::optional<Pick> at_allies;
};

/// Leaves neither side of the machine a choice.
void follow(const PerSide<Playbook>& playbooks, battle::Machine& machine);

}  // namespace battlecalc::play
