#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "framework/battle/machine/machine.hpp"
#include "framework/battle/program/compiler.hpp"
#include "framework/battle/steps/steps.hpp"

namespace battlecalc::battle::steps {

// What the kinds of step share, and the stock order of a fight.

using Label = Compiler::Label;
/// Actions, in the order in which they are tried.
using Menu = std::vector<const ActionRules*>;

void whole_fight(Compiler& code);

// flow.cpp
void jump_unless(Compiler& code, const Operand& condition, Label to);
void write_let(Compiler& code, std::size_t slot, const Term& value, bool changes);
void write_each_item(Compiler& code, std::size_t slot, const Term& list, const Steps& body);
void call(Compiler& code, const Procedure& procedure, const Setting& setting, std::size_t first = 0,
          std::size_t count = 0);
/// The same setting for a routine that starts afresh: with no locals, and part of no action.
Setting afresh(const Compiler& code);
/// The same with no target, and then for one that any unit may call.
Setting unaimed(const Compiler& code);
Setting anyones(const Compiler& code);
/// Only in a program that narrates. `uses` has a bit for each local that it reads.
void tell(Compiler& code, std::function<void(Machine&)> telling, std::uint64_t uses = ~std::uint64_t{0});

// units.cpp
struct MadeAim {
  int index = -1;  ///< Below 0 if it can never have a target.
  std::span<const int> targets{};
};
/// With an `action`, the side's tactics and choices apply.
MadeAim make_aim(Compiler& code, const Aiming& aiming, const ActionRules* action);
/// The instructions that find an aim's targets jump to `none` if it has none. Each adds 1 to `counter`.
void aim_at_one(Compiler& code, const MadeAim& made, std::size_t counter, Label none);
void push_targets(Compiler& code, const MadeAim& made, std::size_t counter, Label none);
void push_group(Compiler& code, const Group& group);
/// Pops the list on the stack, and writes the body with each unit that is still at one of `posts`.
void each_listed(Compiler& code, Whom whom, std::span<const int> entries, std::uint8_t posts,
                 const Steps& body);
void write_at_once(Compiler& code, const Steps& body);
/// Whether it is worth writing steps out for each entry that `self` may be of.
bool splits_by_entry(const Compiler& code);

// changes.cpp
/// Pops an amount of harm, and deals it with the triggers that it sets off.
void deal_harm_from_stack(Compiler& code, Whom whom);
bool harm_has_triggers(Compiler& code);

// blows.cpp
int make_blow(Compiler& code, const BlowRules& rules, std::size_t results = 0);
/// It may jump to `settled` if it fells nobody and sets nothing off.
void write_blow(Compiler& code, int blow, std::optional<Label> settled = {});
/// Steps that make no blow count as one attack that lands.
void count_attack(Compiler& code);
void land_blow(Machine& machine, const BlowSite& site, const BlowResult& result);

// actions.cpp
/// One action as one entry has it. A list that never changes makes one of these for each of its items.
struct Move {
  const ActionRules* action;
  std::optional<double> item{};
  std::size_t index = 0;

  bool has_changing_list() const { return action->for_each && !item; }
};
/// Those that `self`, which is of one entry, may ever take.
std::vector<Move> moves_of(Compiler& code, const Menu& menu);
void with(Compiler& code, const Move& move, const Steps& steps);
MadeAim aim_of(Compiler& code, const ActionRules& action);
std::size_t counter_of(Compiler& code, const Move& move);
/// Jumps to `cannot` unless the action can be taken.
void guard(Compiler& code, const Move& move, const MadeAim& aim, Label cannot);
/// Whether a condition with these traits sees the unit that the action would strike.
bool sees_its_target(const Compiler& code, const ActionRules& action, const MadeAim& aim,
                     const Traits& traits);
/// The same for one condition, which sees the target as `when` does.
void require(Compiler& code, const Term& condition, const ActionRules& action, const MadeAim& aim,
             Label cannot);
/// `is_chosen` if its first target is in `chosen_target`, and `is_declared` if no other may be chosen.
void take(Compiler& code, const Move& move, bool is_chosen, bool is_declared);
/// Notes in the kit of `self` when it has no reactions left, if it has only this one.
void note_ration(Compiler& code, const Move& reaction);
std::optional<Term> strikes_of(const Compiler& code, const ActionRules& action);
void jump_unless_standing(Compiler& code, Label to, bool wanted = true);
/// Makes whoever set the trigger off the target again, or nobody.
void face_other(Compiler& code);

// choices.cpp
Menu menu_of_a_turn(const Rules& rules);
/// `self` takes the first of the menu that it can and wants to, or the one that its side chooses.
void take_one(Compiler& code, const Menu& menu);
/// The same on its turn, for which it may have declared already.
void take_turns_action(Compiler& code);
/// Pops the list on the stack. Its units each take one of the menu, in one moment.
void all_take_one(Compiler& code, const Menu& menu, std::uint8_t posts, bool may_be_alone);
/// Pops the list on the stack.
void declare_listed(Compiler& code);
void forget_choices(Compiler& code);

// events.cpp
Menu triggers_of(const Rules& rules, std::string_view event);
bool handles(Compiler& code, std::string_view event, std::span<const int> entries);
inline bool handles(Compiler& code, std::string_view event) {
  return handles(code, event, code.every_entry());
}
bool is_ever_taken(Compiler& code, const ActionRules& trigger, std::span<const int> entries);
/// For `self`, which is of one entry.
void take_trigger(Compiler& code, const ActionRules& trigger);
void take_triggers(Compiler& code, std::string_view event);
/// Each trigger is one moment, for all the group's units or, with none, for those of a list on the stack.
void all_take_triggers(Compiler& code, const Menu& triggers, std::optional<Group> group);
/// The other units of each side take their triggers for "ally_" or "enemy_" and this.
void tell_others(Compiler& code, std::string_view happening);
void prepare_events(Compiler& code);
/// Nothing, where something else will settle them.
void write_settle(Compiler& code, bool is_asked_for = false);
void copy_list(Compiler& code);
void drop_list(Compiler& code);

// volley.cpp
/// Jumps to `fired` if everyone has taken one of each menu, in one moment, as a volley.
void try_volley(Compiler& code, const std::vector<Menu>& menus, Label fired);

}  // namespace battlecalc::battle::steps
