#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/battle/rules/blow.hpp"
#include "framework/battle/rules/turn_rules.hpp"
#include "framework/policy/duel.hpp"

namespace battlecalc::battle {

/// What sets a trigger off. The first are in the order of `Event`, and a ruleset may add its own.
inline constexpr std::array<std::string_view, 19> event_names{"fight_start",   "round_start",
                                                              "round_end",     "turn_start",
                                                              "turn_end",      "attacked",
                                                              "struck",        "missed",
                                                              "fall",          "tick",
                                                              "rest",          "before_damage",
                                                              "damaged",       "ally_falls",
                                                              "enemy_falls",   "ally_turn_start",
                                                              "ally_turn_end", "enemy_turn_start",
                                                              "enemy_turn_end"};

/// Whether the event is set off by a blow, so that a trigger strikes back unless it says otherwise.
inline bool is_reaction(std::string_view event) {
  return event == "attacked" || event == "struck" || event == "missed";
}

/// The locals that every action has, before its `once`.
enum Local : std::size_t {
  strikes_made,
  other_unit,   ///< Whoever set the trigger off.
  amount_slot,  ///< Of the damage.
  occasion,     ///< Of a reaction.
  chosen_target,
  item_slot,
  action_locals,
};
inline constexpr std::size_t max_locals = 64;

/// Keeps the units for which a term is least or greatest.
struct Ranking {
  Term term;
  bool is_least;
};

/// How some units are picked. Each term but `named` and `count` sees a candidate as `target`.
struct Aiming {
  Group group = formula::enemies;
  std::optional<Term> named{};  ///< In place of the group: a unit, or a list of them.
  std::optional<Term> where{};
  std::optional<Ranking> rank{};
  std::optional<Pick> pick{};
  std::optional<Term> count{};
  /// What is picked by habit, where no tactic says otherwise.
  std::optional<Ranking> preferred_rank{};
  std::optional<Pick> preferred_pick{};
  bool is_fixed = false;  ///< No tactic replaces its pick.
  bool overkills = false;
  bool follows_tactics = false;  ///< For a step, which otherwise picks as it says.
  std::string words{};

  static constexpr double all = 1e9;

  bool is_at_enemies() const { return !named && group.own == 0 && !group.is_absolute; }
  bool is_at_self() const { return !named && group.part == Group::Part::self; }
};

/// An action, a trigger, the plain attack, or one option of a choice. Each member means what the key of its
/// name does in the ruleset language.
struct ActionRules {
  std::string name;
  std::string event{};
  std::optional<Term> every{};
  std::optional<Term> when{};
  std::optional<Term> uses{};
  std::optional<Term> per_round{};
  std::optional<Term> cooldown{};
  Holder shared_by = Holder::unit;
  std::optional<Term> strikes{};
  std::optional<Term> interval{};
  std::optional<Aiming> target{};
  std::vector<std::pair<std::string, Term>> once{};
  std::optional<Term> for_each{};
  std::string item{};  ///< What `for_each` calls each.
  std::size_t slot = item_slot;
  bool is_optional = false;
  std::optional<Term> prefer{};
  std::optional<Ranking> worth{};
  bool while_fallen = false;
  bool is_quiet = false;
  bool is_of_a_condition = false;  ///< `describe` tells of it there.
  std::optional<Term> credit{};    ///< The unit that its harm is credited to.
  std::string verb{};
  std::string words{};    ///< For the parts of the blow that it gives.
  std::string outline{};  ///< Its author's own steps in words, each after a line break.

  std::shared_ptr<const BlowRules> blow{};
  std::shared_ptr<const Procedure> steps{};  ///< In place of the blow.
  bool steps_attack = false;                 ///< They make blows of their own.
  Steps inline_steps{};                      ///< Of an option, which has no target and makes no strike.
};

/// A value that each unit, each side or the fight carries.
struct StatusRules {
  std::string name;
  std::optional<Term> initial{};
  formula::Shape shape{};
  Holder holder = Holder::unit;
  bool is_quiet = false;
};

/// A metric that is worked out as a fight ends.
struct Measure {
  std::string name;
  Term term;
  /// If it has one, the term is worked out for each unit, under this name, and the measure is the total.
  std::string name_for_a_unit{};
  std::optional<Side> only_of{};  ///< Whose units those are, if not both sides'.

  bool is_for_each_unit() const { return !name_for_a_unit.empty(); }
  bool is_for_units_of(Side side) const { return is_for_each_unit() && only_of != opponent(side); }
};

/// A game's combat, whether it was written in YAML or as policies in C++.
struct Rules {
  static constexpr std::size_t max_statuses = 500;
  static constexpr std::size_t max_actions = 300;

  ActionRules attack{.name = "attack", .target = Aiming{}};
  std::vector<ActionRules> actions{};  ///< With the triggers. A unit takes the first action that it can.
  TurnRules turns{};
  Term health = own("health");
  std::optional<Term> max_health{};
  bool health_counts_units = false;
  bool has_steps = false;
  std::vector<StatusRules> statuses{};
  std::optional<Term> bench{};
  std::optional<Term> bystander{};
  std::vector<Measure> measures{};
  std::vector<Working> notes{};     ///< In words, what has been lowered to statuses and triggers.
  std::vector<Working> glossary{};  ///< The procedures and names that steps use.
  /// The file's sentence for a line of `describe`, by its label. An empty one leaves the line out.
  std::map<std::string, std::string> own_words{};
  /// Changes a unit's first health and statuses to those that its entry gives.
  std::function<void(const Unit&, double&, std::span<double>, formula::Catalog&)> start_midway{};
  std::shared_ptr<const formula::Words> words{};

  /// Whether `--explain` can do without the formulas of steps.
  bool is_told_in_own_words() const { return own_words.contains("damage"); }
  std::optional<std::size_t> status_named(std::string_view name) const;
  /// Whom an action is aimed at, whether or not it says. Empty if that is whoever set it off.
  std::optional<Aiming> aiming_of(const ActionRules& action) const;
};

Rules rules_of(const DuelSlots& duel);

}  // namespace battlecalc::battle
