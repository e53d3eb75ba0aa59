#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/rules/rules.hpp"

namespace battlecalc::battle::steps {

// The steps that rounds, strikes and reactions are made of, and a ruleset's own too. Each gives the way to
// write its instructions, which are defined beside it. A new kind goes in ruleset/steps/kinds.cpp.

/// Whom a step is about.
enum class Whom { self, target };

// Order and names: flow.cpp

Steps sequence(std::vector<Steps> steps);
Steps when(Term condition, Steps then, Steps otherwise = {});
Steps repeat(Term times, Steps body);
/// Without `most`, a loop that does not end is a mistake.
Steps repeat_while(Term condition, std::optional<Term> most, Steps body);
/// Gives a local a value. One that never `changes` again is folded away if it can be.
Steps let(std::size_t slot, Term value, std::shared_ptr<const bool> changes = {});
Steps each_item(std::size_t slot, Term list, Steps body);
/// The procedure's first locals are the `count` from `first` on.
Steps run(std::shared_ptr<const Procedure> procedure, std::size_t first, std::size_t count);
/// Leaves the action, trigger or procedure.
Steps stop();
/// With `is_own`, the outcome is as the side of `self` would see it if it were the attacker.
Steps end(Outcome outcome, bool is_own);
/// A line of the log, in which each term follows the words before it.
Steps say(std::vector<std::string> words, std::vector<Term> terms, std::optional<Whom> actor);

// What `--explain` adds to the log: workings.cpp

/// `slot` has the value, once that has been named. With `is_brief`, the figures stand without the formula.
Steps show_working(std::string label, const Term& value, std::optional<std::size_t> slot, bool is_brief);
Steps show_blow(std::shared_ptr<const BlowRules> blow, bool is_brief);

// Other units: units.cpp

Steps each_target(Aiming aiming, Steps body);
Steps as_each(Aiming aiming, Steps body);
/// `self` and `target` change places.
Steps as_target(Steps body);
Steps at_once(Steps body);

// Health and statuses: changes.cpp

Steps harm(Whom whom, Term amount);
Steps heal(Whom whom, Term amount);
/// For a side's status, the target stands for the other side.
Steps set(std::size_t status, Whom whom, Term value);

// Blows and actions: blows.cpp, actions.cpp, choices.cpp

/// A blow at the target. Three locals from `results` on then have its hit, crit and damage.
Steps attack(std::shared_ptr<const BlowRules> blow, std::size_t results);
/// `self` takes an action, as on its turn.
Steps act();
/// These units choose their actions, unseen by one another.
Steps declare(Aiming aiming);
Steps choose(std::vector<ActionRules> options);

// Events and turns: events.cpp, rounds.cpp

/// `self` takes its triggers for the event, with the target as whoever set them off.
Steps raise(std::string event);
/// The falls, then perhaps the end of the fight, and then the reactions.
Steps settle();
/// `self` takes a whole turn.
Steps turn();

// Many blows at once: volley.cpp

/// One moment, whose falls and reactions wait to be settled. For each part in order, every unit takes its
/// triggers for that event or, if the part is "act", an action.
Steps volley(std::vector<std::string> parts);

// The line: line.cpp

struct Summons {
  Unit unit{};
  bool copies_self = false;  ///< In place of `unit`.
  // These are laid over it.
  std::string name{};
  Stats given{};
  std::vector<std::pair<Field, Term>> stats{};
  Term health;
  Term place;                    ///< In the file, for a mistake to point at.
  std::optional<Term> beside{};  ///< A unit. With none, it joins the end of the line.
  bool comes_after = true;
  Steps then{};  ///< With the newcomer as the target.
};

Steps summon(Summons summons);
/// Back by this many places among those that stand, or forward if that is below 0.
Steps move(Whom whom, Term places);
Steps bench(Term unit, bool is_benched);

}  // namespace battlecalc::battle::steps
