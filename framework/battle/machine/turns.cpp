#include "framework/battle/machine/turns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <variant>

#include "framework/battle/machine/machine.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc::battle {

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

double word_of(const Seat& seat) { return 2 * seat.unit + static_cast<int>(seat.joins); }

}  // namespace

Turns::Turns(Machine& machine)
    : machine_(machine), board_(machine.state), fixed_orders_(machine.program.waves.size()) {
  const Program& program = machine.program;
  for (const Kit& kit : program.kits) posts_.push_back(kit.turn_posts);
  has_one_each_ = std::ranges::all_of(
      program.kits, [](const Kit& kit) { return kit.attacks.is(1) && kit.follow_ups.is(0); });
  has_fixed_order_ =
      program.turns.ties != Ties::coin && program.layout.place == 0 &&
      std::ranges::all_of(program.kits, [](const Kit& kit) { return kit.initiative.is_constant(); });
}

void Turns::hold_order() {
  draw_order(order_, true);
  const auto held = machine_.state.words.begin() + static_cast<std::ptrdiff_t>(machine_.program.held_order);
  std::fill(std::ranges::transform(order_, held, word_of).out, held + machine_.program.cast.listed(),
            State::end_of_list);
}

const std::vector<Seat>& Turns::order_of_round() {
  const State& state = machine_.state;
  if (machine_.program.held_order != 0) {
    order_.clear();
    for (const double seat : std::span{&state.words[machine_.program.held_order],
                                       static_cast<std::size_t>(state.cast.listed())}) {
      if (seat != State::end_of_list) order_.push_back({unit_in(seat), joins(seat)});
    }
    for (int unit = state.cast.listed(); unit < state.units(); ++unit) order_.push_back({unit});
    return order_;
  }
  if (!has_fixed_order_) {
    draw_order(order_, false);
    return order_;
  }
  std::vector<Seat>& order = fixed_orders_[static_cast<std::size_t>(state.wave)];
  if (order.empty()) draw_order(order, true);
  return order;
}

void Turns::draw_order(std::vector<Seat>& order, bool has_everyone) {
  initiatives_.clear();
  for (const Side side : both_sides) {
    for (const int unit : machine_.state.line[side]) {
      if (has_everyone || has_turn(unit)) initiatives_.push_back({unit, side, 0, 0});
    }
  }
  if (machine_.program.turns.initiative) draw_initiative();
  order_units(initiatives_, machine_.program.turns.ties, machine_.chooser, order);
}

/// The paths to go through are the rankings, which are far fewer than the rolls.
void Turns::draw_initiative() {
  const Program& program = machine_.program;
  const auto traits = [&](const Initiative& each) {
    return program.traits(machine_.kit(each.unit).initiative);
  };
  if (machine_.chooser.random() != nullptr || std::ranges::none_of(initiatives_, &Traits::rolls, traits)) {
    Random* const random = machine_.chooser.random();
    for (Initiative& each : initiatives_) {
      const Operand& initiative = machine_.kit(each.unit).initiative;
      const auto* table =
          random == nullptr || initiative.is_constant() ? nullptr : machine_.terms.table(initiative.site);
      each.value = table != nullptr ? table->draw(*random) : machine_.value_for(initiative, each.unit);
    }
    return;
  }
  std::vector<int> key{machine_.state.wave};
  bool is_fixed = true;
  for (const Initiative& each : initiatives_) {
    is_fixed = is_fixed && traits(each).reads.is_fixed() && traits(each).reads.target == 0;
    key.push_back(machine_.state.entry_of(each.unit));
  }
  Rankings& rankings = rankings_[key];
  if (!is_fixed || rankings.chances.empty()) {
    std::vector<Distribution> values;
    for (const Initiative& each : initiatives_) {
      const Operand& initiative = machine_.kit(each.unit).initiative;
      values.push_back(initiative.is_constant()
                           ? Distribution{initiative.constant}
                           : machine_.terms.distribution(initiative.site, machine_.frame(each.unit, nobody)));
    }
    rankings = rankings_of(values, machine_.chooser);
  }
  const std::vector<double>& drawn = rankings.values[machine_.chooser.pick(rankings.chances)];
  for (std::size_t index = 0; index < drawn.size(); ++index) initiatives_[index].value = drawn[index];
}

/// Pushes those that have a turn, with the sides sending one each among equals.
void Turns::push_alternated(std::span<const Seat> order) {
  State& state = machine_.state;
  state.reserve(order.size() + 2);
  *state.top++ = State::end_of_list;
  double* top = state.top;
  for (auto first = order.begin(); first != order.end();) {
    // The attackers come first among equals.
    auto end = first + 1;
    while (end != order.end() && end->joins) ++end;
    if (end == first + 1) {
      *top = 2 * first->unit;
      top += has_turn(first++->unit) ? 1 : 0;
      continue;
    }
    auto defender = std::find_if(
        first, end, [&](const Seat& seat) { return state.side_of(seat.unit) == Side::defender; });
    const auto attackers_end = defender;
    const double* const start = top;
    const auto send_one = [&](auto& seat, const auto& last) {
      while (seat != last && !has_turn(seat->unit)) ++seat;
      if (seat == last) return;
      *top = word_of({seat++->unit, top != start});
      ++top;
    };
    while (first != attackers_end || defender != end) {
      send_one(first, attackers_end);
      send_one(defender, end);
    }
    first = end;
  }
  std::reverse(state.top, top);
  state.top = top;
}

void Turns::push(std::span<const Seat> seats) {
  State& state = machine_.state;
  state.reserve(seats.size() + 1);
  *state.top++ = State::end_of_list;
  state.top = std::transform(seats.rbegin(), seats.rend(), state.top, word_of);
}

void Turns::push_round() {
  const Program& program = machine_.program;
  State& state = machine_.state;
  const bool has_ties = program.turns.ties == Ties::together || program.turns.ties == Ties::alternate;
  if (has_one_each_ && !has_ties && program.held_order != 0 && state.layout.place == 0) {
    state.reserve(static_cast<std::size_t>(state.units()) + 2);
    double* top = state.top;
    *top++ = State::end_of_list;
    const double* const held = &state.words[program.held_order];
    for (const double* seat = held + state.line.attacker.size() + state.line.defender.size();
         seat-- != held;) {
      *top = *seat;
      top += has_turn(unit_in(*seat)) ? 1 : 0;
    }
    state.top = top;
    return;
  }
  if (!has_one_each_ || !has_fixed_order_ || program.turns.policy ||
      state.units() > std::numeric_limits<std::uint64_t>::digits)
    return plan_round();
  std::uint64_t bits = 0;
  for (int unit = state.units(); unit-- > 0;) bits = 2 * bits + (has_turn(unit) ? 1 : 0);
  known_rounds_.resize(state.units() > 2 ? 256 : 1);
  KnownRound& known = known_rounds_[(bits * 0x9E3779B97F4A7C15 >> 56) & (known_rounds_.size() - 1)];
  if (known.key == std::pair{state.wave, bits}) {
    state.reserve(known.seats.size());
    state.top = copy_all(known.seats, state.top);
    return;
  }
  const std::ptrdiff_t before = state.top - state.stack;
  plan_round();
  known.key = {state.wave, bits};
  known.seats.assign(state.stack + before, state.top);
}

void Turns::plan_round() {
  const Program& program = machine_.program;
  const TurnRules& rules = program.turns;
  State& state = machine_.state;
  queue_.clear();
  turns_.resize(static_cast<std::size_t>(state.units()));
  if (rules.policy) {
    queue_asked_order();
    return push(queue_);
  }
  const std::vector<Seat>* order = &order_of_round();
  if (rules.ties == Ties::alternate) {
    push_alternated(*order);
    if (has_one_each_) return;
    order_.clear();
    for (double seat = state.pop(); seat >= 0; seat = state.pop())
      order_.push_back({unit_in(seat), joins(seat)});
    order = &order_;
  }
  if (has_one_each_) {
    bool is_joined = false;
    for (const Seat& seat : *order) {
      is_joined = is_joined && seat.joins;
      if (has_turn(seat.unit)) queue_.push_back({seat.unit, std::exchange(is_joined, true)});
    }
    return push(queue_);
  }

  for (Operand Kit::* part : {&Kit::attacks, &Kit::follow_ups}) {
    for (const Seat& seat : *order) {
      turns_[static_cast<std::size_t>(seat.unit)] =
          has_turn(seat.unit)
              ? machine_.count_of(machine_.kit(seat.unit).*part, seat.unit, nobody, Rounds::max_turns)
              : 0;
    }
    queue_turns(*order, turns_, rules.interleave, rules.ties == Ties::together, queue_);
    if (!rules.follow_ups) break;
  }
  push(queue_);
}

const Rounds& Turns::asked_rounds(int attacker, int defender) {
  const std::pair entries{machine_.state.entry_of(attacker), machine_.state.entry_of(defender)};
  if (const auto known = fixed_rounds_.find(entries); known != fixed_rounds_.end()) return known->second;
  const Probe probe{machine_.frame(attacker, defender), &machine_.chooser};
  Schedule schedule = machine_.program.turns.turns_of_a_duel(probe.context());
  auto* rounds = std::get_if<Rounds>(&schedule.timing);
  if (rounds == nullptr) throw BadInput("a schedule cannot change between rounds and seconds during a fight");
  return (probe.is_fixed() ? fixed_rounds_[entries] : asked_) = std::move(*rounds);
}

/// The first units that stand set the pattern of the round. Each other unit takes as many turns in each part
/// of it as it would in a duel with the first enemy, if that duel has the same pattern.
void Turns::queue_asked_order() {
  State& state = machine_.state;
  const PerSide<int> first{state.front(Side::attacker), state.front(Side::defender)};
  const Rounds& rounds = asked_rounds(first.attacker, first.defender);
  std::size_t drawn = static_cast<std::size_t>(state.words[State::held_draw]) - 1;
  if (drawn >= rounds.orders.size()) {
    std::vector<double> chances;
    for (const auto& order : rounds.orders) chances.push_back(order.chance);
    drawn = machine_.chooser.pick(chances);
    state.words[State::held_draw] =
        rounds.drawn_each_round || chances.size() == 1 ? 0 : static_cast<double>(drawn + 1);
  }
  const std::vector<RunOfTurns> pattern = runs_of(rounds.orders[drawn].value);

  std::map<int, std::vector<RunOfTurns>> runs_by_entry;
  const auto runs_for = [&](int unit, Side side) -> const std::vector<RunOfTurns>& {
    const auto [place, is_new] = runs_by_entry.try_emplace(state.entry_of(unit), pattern);
    if (!is_new || unit == first[side]) return place->second;
    const Rounds& own =
        side == Side::attacker ? asked_rounds(unit, first.defender) : asked_rounds(first.attacker, unit);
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
        turns_[static_cast<std::size_t>(unit)] = runs_for(unit, side)[run].length;
      }
    }
    queue_turns(order_, turns_, false, true, queue_);
  }
}

/// A clock is stopped here, and wound again if its unit stands when its turn comes.
void Turns::push_instant(double instant) {
  const Program& program = machine_.program;
  initiatives_.clear();
  for (const Side side : both_sides) {
    for (const int unit : machine_.state.line[side]) {
      double& due = machine_.state.record(unit)[program.due];
      if (std::isinf(due) || !nearly_equal(due, instant)) continue;
      due = HUGE_VAL;
      if (has_turn(unit) || program.uses_the_fallen) initiatives_.push_back({unit, side, 0, 0});
    }
  }
  order_units(initiatives_, program.turns.ties, machine_.chooser, queue_);
  if (program.turns.ties == Ties::alternate) return push_alternated(queue_);
  push(queue_);
}

void Turns::wind(int unit, const Operand& interval) {
  const double seconds = machine_.seconds_of(interval, unit, false);
  machine_.state.record(unit)[machine_.program.due] = later_by(machine_.state.clock(), seconds);
}

}  // namespace battlecalc::battle
