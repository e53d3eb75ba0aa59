#include <algorithm>

#include "framework/policy/combat/fight.hpp"
#include "framework/policy/combat/narrator.hpp"
#include "framework/policy/combat/volleys.hpp"

namespace battlecalc::combat {

void Fight::add_triggers(Event event) {
  if (!lineup.triggers(event).empty())
    state.agenda.push_back({.kind = Task::Kind::triggers, .other = static_cast<int>(event)});
}

void Fight::run_triggers(Task& task) {
  const auto event = static_cast<Event>(task.other);
  const std::vector<int>& triggers = lineup.triggers(event);
  const auto next = static_cast<std::size_t>(task.number++);
  if (next + 1 == triggers.size()) state.agenda.pop_back();
  if (event == Event::tick && !is_ticking(next)) return;
  if (event != Event::turn_start && event != Event::turn_end) group_everyone();
  act(triggers[next]);
}

void Fight::act(int action) {
  int alone = nobody;
  for (const int unit : state.group) {
    if (!state.stands(unit)) continue;
    if (alone != nobody) {
      state.is_at_once = true;
      return state.agenda.push_back({.kind = Task::Kind::at_once, .action = action});
    }
    alone = unit;
  }
  if (alone != nobody) start(alone, action);
}

/// Nothing lands until all have acted, so each unit can choose as its time comes and still see the same
/// state.
void Fight::act_at_once(Task& task) {
  const int action = task.action;
  if (task.number == 0 && volleys_ && narrator == nullptr && volleys_->fire(action)) {
    state.is_at_once = false;
    task = {Task::Kind::falls};
    return;
  }
  while (task.number < std::ssize(state.group)) {
    const int unit = state.group[static_cast<std::size_t>(task.number++)];
    if (state.stands(unit) && start(unit, action)) return;
  }
  state.agenda.pop_back();
  state.is_at_once = false;
  land();
}

bool Fight::start(int unit, int action, int other) {
  EntryPlan& entry = plan_of(unit);
  for (const int index :
       action == own_choice ? std::span{entry.repertoire.turn} : std::span<const int>{&action, 1}) {
    ActionPlan* plan = entry.actions[static_cast<std::size_t>(index)].get();
    if (plan == nullptr || !can_take(*plan, unit, other)) continue;
    take(*plan, index, unit, other);
    if (goes_on()) strike();
    return true;
  }
  return false;
}

/// False only if none can be taken in this round, whatever happens first.
bool Fight::has_reaction_left(int unit) {
  for (const int trigger : plan_of(unit).repertoire.reactions) {
    const ActionPlan& plan = *plan_of(unit, trigger);
    const std::size_t word = plan.rules.round_word;
    if (word == 0 || !plan.per_round.is_constant() || state.word(unit, word) + 1 <= plan.per_round.constant())
      return true;
  }
  return false;
}

[[gnu::always_inline]] inline bool Fight::can_take(ActionPlan& plan, int unit, int other) {
  if (!plan.is_unconditional) {
    const ActionRules& rules = plan.rules;
    if (rules.uses_word != 0 && state.word(unit, rules.uses_word) == 0) return false;
    if (rules.round_word != 0 && state.word(unit, rules.round_word) + 1 > value(plan.per_round, unit))
      return false;
    if (rules.ready_word != 0) {
      const double ready = state.word(unit, rules.ready_word);
      if (ready > state.clock && !nearly_equal(ready, state.clock)) return false;
    }
    strike_number_ = 1;
    if (value(plan.when, unit, other != nobody ? other : first_enemy(unit)) == 0) return false;
  }
  return plan.takes_any_one ? !state.standing[plan.targets].empty() : has_target(plan, unit, other);
}

[[gnu::always_inline]] inline void Fight::take(ActionPlan& plan, int action, int unit, int other) {
  const ActionRules& rules = plan.rules;
  state.add_task({.kind = Task::Kind::strikes,
                  .unit = unit,
                  .action = action,
                  .left = plan.fixed_strikes,
                  .once = static_cast<int>(state.once.size())});
  Task& task = state.agenda.back();
  if (!rules.is_plain) ++counters[plan.counter];
  if (!rules.is_plain || plan.fixed_strikes < 0) {
    const int target = other != nobody ? other : first_enemy(unit);
    strike_number_ = 1;
    if (rules.strikes_back) task.other = other;
    if (rules.uses_word != 0) --state.word(unit, rules.uses_word);
    if (rules.round_word != 0) ++state.word(unit, rules.round_word);
    if (rules.ready_word != 0)
      state.word(unit, rules.ready_word) =
          later_by(state.clock, std::max(0.0, value(plan.cooldown, unit, target)));
    if (rules.action.interval && lineup.is_timed() && !rules.action.event) wind(unit, plan.interval);
    for (BoundTerm& roll : plan.once) {
      once_ = std::span{state.once}.subspan(static_cast<std::size_t>(task.once));
      state.once.push_back(value(roll, unit, target));
    }
    once_ = std::span{state.once}.subspan(static_cast<std::size_t>(task.once));
    if (task.left < 0) task.left = count_of(plan.strikes, unit, target, max_strikes);
  }
}

void Fight::next_fall() {
  if (state.fallen.empty()) {
    state.agenda.pop_back();
    state.is_in_falls = false;
    return end_if_a_side_is_down();
  }
  state.is_in_falls = true;
  state.agenda.push_back({Task::Kind::fall, state.fallen.back()});
  state.fallen.pop_back();
}

void Fight::run_fall(Task& task) {
  const std::vector<int>& triggers = lineup.repertoire(task.unit).falls;
  if (task.number == std::ssize(triggers) || state.stands(task.unit)) return state.agenda.pop_back();
  start(task.unit, triggers[static_cast<std::size_t>(task.number++)]);
}

void Fight::next_reaction() {
  const auto [unit, striker, landed] = state.attacked.back();
  state.attacked.pop_back();
  if (state.attacked.empty()) state.agenda.pop_back();
  state.add_task({.kind = Task::Kind::react, .unit = unit, .other = striker, .left = landed ? 1 : 0});
  react(state.agenda.back());
}

void Fight::react(Task& task) {
  const int unit = task.unit;
  const int striker = task.other;
  const Event unmet = task.left == 1 ? Event::missed : Event::struck;
  const std::vector<int>& triggers = lineup.repertoire(unit).reactions;
  const int trigger = triggers[static_cast<std::size_t>(task.number++)];
  if (task.number == std::ssize(triggers)) state.agenda.pop_back();
  if (state.stands(unit) && lineup.actions[static_cast<std::size_t>(trigger)].action.event != unmet) {
    start(unit, trigger, striker);
  }
}

}  // namespace battlecalc::combat
