#include <algorithm>
#include <functional>
#include <utility>

#include "framework/policy/combat/fight.hpp"
#include "framework/policy/combat/narrator.hpp"

namespace battlecalc::combat {

void Fight::strike() {
  const std::size_t depth = state.agenda.size();
  ActionPlan& plan = *plan_of(state.agenda.back().unit, state.agenda.back().action);
  do {
    strike_once(state.agenda.back(), plan);
  } while (state.agenda.size() == depth && state.agenda.back().kind == Task::Kind::strikes && goes_on());
}

[[gnu::always_inline]] inline void Fight::strike_once(Task& task, ActionPlan& plan) {
  const int unit = task.unit;
  const bool can_strike = state.stands(unit) || state.is_at_once || plan.rules.action.event == Event::fall;
  strike_number_ = ++task.number;
  if (!plan.once.empty()) once_ = std::span{state.once}.subspan(static_cast<std::size_t>(task.once));
  const int target = can_strike && task.left > 0 ? aim(plan, unit, task.other) : nobody;
  if (target == nobody) {
    task.left = 0;
    return end_strike(task);
  }
  --task.left;
  if (plan.rules.is_plain) ++counters[plan.counter];
  const detail::BlowResult& result = draw_blow(task, plan, target);

  if (state.is_at_once || !state.aimed.empty() || !result.only_damages() || narrator != nullptr ||
      !can_fall(target)) {
    deal_blow(unit, plan, target, result);
    if (!state.aimed.empty()) return state.agenda.push_back({Task::Kind::blows});
    end_strike(task);
    if (!state.is_at_once) land();
    return;
  }
  // The usual blow is alone in its moment and changes one number, so it need not wait to land.
  progress.damage[lineup.side_of(target)] += result.blow.damage;
  count_attack(unit, plan, target, result.blow.landed, result.blow.damage);
  end_strike(task);
  const bool falls = set_health(target, changed_health(target, -result.blow.damage));
  if (falls) note_fall_or_rise(target);
  if (falls || !state.attacked.empty()) follow_landing(falls);
}

void Fight::next_blow() {
  const Task& task = state.agenda[state.agenda.size() - 2];
  ActionPlan& plan = *plan_of(task.unit, task.action);
  strike_number_ = task.number;
  once_ = std::span{state.once}.subspan(static_cast<std::size_t>(task.once));
  const int target = state.aimed.back();
  state.aimed.pop_back();
  deal_blow(task.unit, plan, target, draw_blow(task, plan, target));
  if (!state.aimed.empty()) return;
  state.agenda.pop_back();
  end_strike(task);
  if (!state.is_at_once) land();
}

[[gnu::always_inline]] inline const detail::BlowResult& Fight::draw_blow(const Task& strike, ActionPlan& plan,
                                                                         int target) {
  Blows& blows = plan.blows_on(lineup.entry_of[static_cast<std::size_t>(target)]);
  has_struck_ = true;
  if (chooser.random() == nullptr) {
    last_blow = {strike.unit, target, strike.number, &blows};
  } else if (const BlowTable* table = blows.ready_table(strike.number)) {
    return table->draw(*chooser.random());
  }
  return blows.pick(frame(strike.unit, target), chooser);
}

void Fight::deal_blow(int unit, const ActionPlan& plan, int target, const detail::BlowResult& result) {
  const auto [to_self, to_target] = add_blow(unit, target, result);
  if (narrator != nullptr) narrator->blow(plan.rules, unit, target, result, to_self, to_target);
  count_attack(unit, plan, target, result.blow.landed,
               result.blow.damage + std::max(0.0, -result.aftermath->target_health));
}

[[gnu::always_inline]] inline void Fight::count_attack(int unit, const ActionPlan& plan, int target,
                                                       bool landed, double dealt) {
  if (plan.aim != Aim::enemies) return;
  const Side side = lineup.side_of(unit);
  ++progress.attacks[side];
  counters[plan.damage_counter] += dealt;
  if (listener) listener(side, dealt);
  if (lineup.has_reactions && !plan.rules.action.event && has_reaction_left(target))
    state.attacked.push_back({target, unit, landed});
}

[[gnu::always_inline]] inline void Fight::end_strike(const Task& task) {
  if (task.left > 0) return;
  if (!state.once.empty()) state.once.resize(static_cast<std::size_t>(task.once));
  state.agenda.pop_back();
}

[[gnu::always_inline]] inline std::pair<double, double> Fight::add_blow(int unit, int target,
                                                                        const detail::BlowResult& result) {
  const Side side = lineup.side_of(unit);
  const Aftermath& aftermath = *result.aftermath;
  progress.damage[lineup.side_of(target)] += result.blow.damage + std::max(0.0, -aftermath.target_health);
  double to_target = aftermath.target_health - result.blow.damage;
  double to_self = aftermath.self_health;
  if (to_self != 0) {
    progress.damage[side] += std::max(0.0, -to_self);
    if (target == unit) to_target += std::exchange(to_self, 0);
    to_self = add_change(unit, side, to_self);
  }
  for (const Aftermath::Status& status : aftermath.statuses) {
    const FightState::StatusWrite write{status.of_target ? target : unit, status.index, status.value};
    // In a plain duel, what a side sets on its target holds over what the target sets on itself.
    state.writes.insert(lineup.is_plain_duel && !status.of_target ? state.writes.begin() : state.writes.end(),
                        write);
  }
  if (to_target == 0) return {to_self, 0};
  if (to_target > 0 || !can_fall(target)) return {to_self, add_change(target, side, to_target)};
  note_change(target, side, to_target);
  return {to_self, to_target};
}

double Fight::add_change(int unit, Side striker, double change) {
  EntryPlan& plan = plan_of(unit);
  if (!plan.never_falls.is(0) && (change < 0 || plan.never_falls.is_constant()) &&
      value(plan.never_falls, unit) != 0)
    return 0;
  if (change > 0) change = std::min(change, std::max(0.0, value(plan.max_health, unit) - state.health(unit)));
  note_change(unit, striker, change);
  return change;
}

double Fight::healed_or_tidied(int unit, double change) {
  const double before = state.health(unit);
  if (change == 0) return before;
  double after = before + change;
  if (!is_whole_number(after)) [[unlikely]] {
    const double full = lineup.start.health(unit);
    after = tidy_fractional_sum(before, change, full);
    if (change < 0 && after <= full * lethal_slack) return 0;
  }
  if (change > 0) return std::min(after, std::max(before, value(plan_of(unit).max_health, unit)));
  return std::max(0.0, after);
}

[[gnu::always_inline]] inline bool Fight::set_health(int unit, double health) {
  const double before = std::exchange(state.word(unit, 0), health);
  int& weakest = state.weakest[lineup.side_of(unit)];
  if (weakest == unit ? health > before || health <= 0 : weakest != nobody && health <= state.health(weakest))
    weakest = nobody;
  return (before > 0) != (health > 0);
}

[[gnu::always_inline]] inline void Fight::land_changes() {
  crossed_.clear();
  const auto health_after = [&](int unit) {
    const PerSide<double> changes = std::exchange(changes_to(unit), {});
    return changed_health(unit, changes.attacker + changes.defender);
  };
  if (state.changed.size() == 1) {
    const int unit = state.changed.front();
    if (set_health(unit, health_after(unit))) crossed_.push_back(unit);
  } else {
    // A ceiling may read any unit, so none changes until all are worked out.
    landing_.clear();
    for (const int unit : state.changed) {
      if (changes_to(unit) != PerSide<double>{}) landing_.emplace_back(unit, health_after(unit));
    }
    for (const auto& [unit, health] : landing_) {
      if (set_health(unit, health)) crossed_.push_back(unit);
    }
  }
  state.changed.clear();
  for (const auto& [unit, status, value] : state.writes)
    state.word(unit, 1 + static_cast<std::size_t>(status)) = value;
  state.writes.clear();
}

void Fight::land_alone(int unit, int target, const detail::BlowResult& result) {
  add_blow(unit, target, result);
  land_changes();
}

void Fight::note_fall_or_rise(int unit) {
  std::vector<int>& standing = state.standing[lineup.side_of(unit)];
  const auto place = std::ranges::lower_bound(standing, unit);
  int& in_entry = state.standing_in_entry[lineup.entry_of[static_cast<std::size_t>(unit)]];
  if (state.stands(unit)) {
    standing.insert(place, unit);
    ++in_entry;
    return;
  }
  standing.erase(place);
  --in_entry;
  if (lineup.repertoire(unit).falls.empty()) return;
  const auto later = std::ranges::lower_bound(state.fallen, unit, std::greater{});
  if (later == state.fallen.end() || *later != unit) state.fallen.insert(later, unit);
}

void Fight::land() {
  if (state.changed.empty() && state.writes.empty() && state.attacked.empty() && narrator == nullptr) return;
  land_changes();
  for (const int unit : crossed_) note_fall_or_rise(unit);
  if (narrator != nullptr) narrator->landed(crossed_);
  follow_landing(!crossed_.empty());
}

/// The falls come first, then the fight may end, and then come the reactions.
void Fight::follow_landing(bool has_anyone_crossed) {
  if (state.is_in_falls) return;
  if (!state.attacked.empty() && std::ranges::count(state.agenda, Task::Kind::reactions, &Task::kind) == 0) {
    std::ranges::reverse(state.attacked);
    state.add_task({Task::Kind::reactions});
  }
  if (!state.fallen.empty()) {
    state.agenda.push_back({Task::Kind::falls});
  } else if (has_anyone_crossed) {
    end_if_a_side_is_down();
  }
}

}  // namespace battlecalc::combat
