#include <algorithm>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/policy/combat/fight.hpp"

namespace battlecalc::combat {
namespace {

/// Turns of one kind in a row.
struct RunOfTurns {
  Turn turn;
  int length;
};

std::vector<RunOfTurns> runs_of(const Rounds::Order& order) {
  std::vector<RunOfTurns> runs;
  for (const Turn turn : order) {
    if (runs.empty() || runs.back().turn != turn) runs.push_back({turn, 0});
    ++runs.back().length;
  }
  return runs;
}

}  // namespace

void Fight::renew_rounds_uses() {
  for (const ActionRules& rules : lineup.actions) {
    if (rules.round_word == 0) continue;
    for (std::size_t word = rules.round_word; word < state.records.size(); word += state.width)
      state.records[word] = 0;
  }
}

void Fight::begin_round() {
  if (state.clock >= wave().limit) return end_unfinished();
  ++state.clock;
  if (state.clock == 1) renew_rounds_uses();
  if (!lineup.turns.counts_turns) ++progress.ticks;
  state.agenda.back() = {Task::Kind::plan_round};
  add_triggers(Event::round_start);
}

void Fight::plan_round() {
  state.queue.clear();
  state.next_in_queue = 0;
  state.agenda.back() = {Task::Kind::next_turn};
  const TurnRules& rules = lineup.turns;
  if (rules.asks_for_orders) return queue_asked_order();

  if (!rules.initiative && plans_->has_one_turn_each && rules.ties == Ties::together) {
    group_everyone();
    return begin_turn();
  }
  const std::vector<Seat>& order = order_of_round();
  if (plans_->has_one_turn_each) return queue_the_standing(order);
  for (BoundTerm EntryPlan::* part : {&EntryPlan::attacks, &EntryPlan::follow_ups}) {
    for (const Seat& seat : order) {
      BoundTerm& turns = plan_of(seat.unit).*part;
      int& count = turns_[static_cast<std::size_t>(seat.unit)];
      count = static_cast<int>(state.stands(seat.unit));
      if (!turns.is(1) && count > 0)
        count = count_of(turns, seat.unit, first_enemy(seat.unit), Rounds::max_turns);
    }
    queue_turns(order, turns_, rules.interleave, state.queue);
    if (!rules.follow_ups) break;
  }
}

void Fight::group_everyone() {
  state.group = state.standing.attacker;
  state.group.insert(state.group.end(), state.standing.defender.begin(), state.standing.defender.end());
}

void Fight::queue_the_standing(const std::vector<Seat>& order) {
  state.queue = order;
  auto next = state.queue.begin();
  bool joins = false;
  for (const Seat& seat : order) {
    joins = joins && seat.joins;
    if (state.stands(seat.unit)) *next++ = {seat.unit, std::exchange(joins, true)};
  }
  state.queue.erase(next, state.queue.end());
}

const std::vector<Seat>& Fight::order_of_round() {
  if (!lineup.turns.reroll) return state.held_order;
  if (!plans_->has_fixed_order) {
    draw_order(order_, false);
    return order_;
  }
  std::vector<Seat>& order = fixed_orders_[static_cast<std::size_t>(state.wave)];
  if (order.empty()) draw_order(order, true);
  return order;
}

void Fight::draw_order(std::vector<Seat>& order, bool has_the_fallen) {
  const TurnRules& rules = lineup.turns;
  initiatives_.clear();
  if (!has_the_fallen) {
    for (const Side side : both_sides) {
      for (const int unit : state.standing[side]) initiatives_.push_back({unit, 0});
    }
  } else {
    for (int unit = 0; unit < wave().end; unit = unit + 1 == lineup.attackers ? wave().first : unit + 1)
      initiatives_.push_back({unit, 0});
  }
  if (rules.initiative) draw_initiative();
  order_units(initiatives_, rules.ties, lineup.attackers, chooser, order);
}

/// The paths to go through are the rankings, which are far fewer than the rolls.
void Fight::draw_initiative() {
  const auto rolls = [&](const Initiative& each) { return plan_of(each.unit).initiative.rolls(); };
  if (chooser.random() != nullptr || std::ranges::none_of(initiatives_, rolls)) {
    for (Initiative& each : initiatives_) each.value = value(plan_of(each.unit).initiative, each.unit);
    return;
  }
  std::vector<int> key{state.wave};
  bool is_fixed = true;
  for (const Initiative& each : initiatives_) {
    const detail::Reads reads = plan_of(each.unit).initiative.reads();
    is_fixed = is_fixed && reads.is_fixed() && (reads.target == 0 || lineup.scenario.is_duel());
    key.push_back(static_cast<int>(lineup.entry_of[static_cast<std::size_t>(each.unit)]));
  }
  Rankings& rankings = rankings_[key];
  if (!is_fixed || rankings.chances.empty()) {
    std::vector<Distribution> values;
    for (const Initiative& each : initiatives_) {
      const int target = first_enemy(each.unit);
      values.push_back(chances_of(plan_of(each.unit).initiative, each.unit, target, state.health(target)));
    }
    rankings = rankings_of(values, chooser);
  }
  const std::vector<double>& drawn = rankings.values[chooser.pick(rankings.chances)];
  for (std::size_t index = 0; index < drawn.size(); ++index) initiatives_[index].value = drawn[index];
}

const Rounds& Fight::asked_rounds(int attacker, int defender) {
  const std::pair entries{lineup.entry_of[static_cast<std::size_t>(attacker)],
                          lineup.entry_of[static_cast<std::size_t>(defender)]};
  if (const auto known = fixed_rounds_.find(entries); known != fixed_rounds_.end()) return known->second;
  Probe probe{lineup.scene(state, state.wave), &chooser};
  Schedule schedule = ask_schedule(lineup.duel.schedule, probe.context(attacker, defender));
  auto* rounds = std::get_if<Rounds>(&schedule.timing);
  if (rounds == nullptr) throw BadInput("a schedule cannot change between rounds and seconds during a fight");
  return (probe.is_fixed() ? fixed_rounds_[entries] : asked_) = std::move(*rounds);
}

/// The first units that stand set the pattern of the round. Each other unit takes as many turns in each part
/// of it as it would in a duel with the first enemy, if that duel has the same pattern.
void Fight::queue_asked_order() {
  const PerSide<int> first{state.standing.attacker.front(), state.standing.defender.front()};
  const Rounds& rounds = asked_rounds(first.attacker, first.defender);
  auto drawn = static_cast<std::size_t>(state.held_draw);
  if (drawn >= rounds.orders.size()) {
    std::vector<double> chances;
    for (const auto& order : rounds.orders) chances.push_back(order.chance);
    drawn = chooser.pick(chances);
    state.held_draw = rounds.drawn_each_round || chances.size() == 1 ? nobody : static_cast<int>(drawn);
  }

  const std::vector<RunOfTurns> pattern = runs_of(rounds.orders[drawn].value);
  std::map<std::size_t, std::vector<RunOfTurns>> runs_by_entry;
  const auto runs_for = [&](int unit) -> const std::vector<RunOfTurns>& {
    const auto [place, is_new] =
        runs_by_entry.try_emplace(lineup.entry_of[static_cast<std::size_t>(unit)], pattern);
    if (!is_new || unit == first.attacker || unit == first.defender) return place->second;
    const Rounds& own =
        unit < lineup.attackers ? asked_rounds(unit, first.defender) : asked_rounds(first.attacker, unit);
    std::vector<RunOfTurns> runs = drawn < own.orders.size() ? runs_of(own.orders[drawn].value) : pattern;
    if (std::ranges::equal(runs, pattern, {}, &RunOfTurns::turn, &RunOfTurns::turn))
      place->second = std::move(runs);
    return place->second;
  };
  for (std::size_t run = 0; run < pattern.size(); ++run) {
    order_.clear();
    for (const Side side : both_sides) {
      if (!strikes_in(pattern[run].turn, side)) continue;
      for (const int unit : state.standing[side]) {
        order_.push_back({unit, pattern[run].turn == Turn::both && !order_.empty()});
        turns_[static_cast<std::size_t>(unit)] = runs_for(unit)[run].length;
      }
    }
    queue_turns(order_, turns_, false, state.queue);
  }
}

void Fight::next_turn() {
  while (state.has_turns_left() && state.is_next_turn_alone()) {
    const int unit = state.queue[state.next_in_queue].unit;
    EntryPlan& plan = plan_of(unit);
    if (plan.repertoire.has_turn_triggers) break;
    ++state.next_in_queue;
    if (lineup.turns.counts_turns) ++progress.ticks;
    if (lineup.is_timed()) wind(unit, plan.interval);
    start(unit, own_choice);
    if (!state.is_between_turns() || (state.has_turns_left() && !goes_on())) return;
  }
  next_turn_of_a_group();
}

/// Also for one unit that has triggers for its turn.
void Fight::next_turn_of_a_group() {
  const bool is_timed = lineup.is_timed();
  std::vector<int>& group = state.group;
  group.clear();
  while (group.empty()) {
    if (state.next_in_queue == state.queue.size()) {
      state.agenda.back() = {is_timed ? Task::Kind::end_instant : Task::Kind::end_round};
      return add_triggers(is_timed ? Event::tick : Event::round_end);
    }
    const auto first = state.queue.begin() + static_cast<std::ptrdiff_t>(state.next_in_queue);
    const auto end = std::ranges::find(first + 1, state.queue.end(), false, &Seat::joins);
    state.next_in_queue += static_cast<std::size_t>(end - first);
    group.resize(static_cast<std::size_t>(end - first));
    std::ranges::transform(first, end, group.begin(), &Seat::unit);
    std::erase_if(group, [&](int unit) { return !state.stands(unit); });
  }
  begin_turn();
}

void Fight::begin_turn() {
  if (lineup.turns.counts_turns) ++progress.ticks;
  if (lineup.is_timed()) {
    for (const int unit : state.group) wind(unit, plan_of(unit).interval);
  }
  if (!has_turn_triggers_) return act(own_choice);
  add_triggers(Event::turn_end);
  state.agenda.push_back({Task::Kind::act});
  add_triggers(Event::turn_start);
}

bool Fight::retreats() {
  const int first = state.standing.attacker.front();
  return value(plan_of(first).until, first) != 0;
}

void Fight::end_round() {
  renew_rounds_uses();
  if (retreats() || state.clock >= wave().limit) return end_unfinished();
  state.agenda.back() = {lineup.is_timed() ? Task::Kind::next_instant : Task::Kind::begin_round};
}

}  // namespace battlecalc::combat
