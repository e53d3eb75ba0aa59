#include "framework/policy/combat/state_keys.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace battlecalc::combat {
namespace {

/// Small whole numbers share a word, so that there are few to hash.
constexpr int packed_base = 1 << 16;

double packed(int first, int second, int third = 0) {
  return (static_cast<double>(first + 1) * packed_base + (second + 1)) * packed_base + (third + 1);
}

/// Reads a control's words in the order in which they were written.
class WordReader {
 public:
  explicit WordReader(StateView words) : next_(words.begin()) {}

  double number() { return *next_++; }
  int whole() { return static_cast<int>(number()); }
  std::array<int, 3> unpacked() {
    const auto word = static_cast<std::int64_t>(number());
    const auto digit = [&](int shift) { return static_cast<int>(word >> shift & (packed_base - 1)) - 1; };
    return {digit(32), digit(16), digit(0)};
  }
  template <class Item, std::invocable Read>
  void list(std::vector<Item>& items, int count, const Read& read) {
    items.clear();
    for (; count > 0; --count) items.push_back(read());
  }

 private:
  StateView::iterator next_;
};

int size_of(const std::ranges::sized_range auto& items) { return static_cast<int>(items.size()); }

}  // namespace

StateKeys::StateKeys(Fight& fight)
    : fight_(fight),
      state_(fight.state),
      lineup_(fight.lineup),
      symmetry_(fight),
      holds_records_(lineup_.scenario.is_duel()) {
  for (const ActionRules& rules : lineup_.actions) {
    if (rules.ready_word != 0) ready_words_.push_back(rules.ready_word);
  }
}

std::pair<int, int> StateKeys::units_of(Side side) const {
  const Lineup::Wave& wave = lineup_.waves[static_cast<std::size_t>(state_.wave)];
  return side == Side::attacker ? std::pair{0, lineup_.attackers} : std::pair{wave.first, wave.end};
}

void StateKeys::forget_the_fallen() {
  for (const Side side : both_sides) {
    const auto [first, end] = units_of(side);
    for (int unit = first; unit < end; ++unit) {
      const bool is_out = !state_.stands(unit) && (state_.is_over() || !lineup_.raises_the_fallen);
      if (!is_out && !state_.is_over()) continue;
      const bool keeps_statuses =
          !is_out || symmetry_.reads_the_fallen || (unit == first && symmetry_.reads_leaders);
      for (std::size_t word = 1 + (keeps_statuses ? lineup_.duel.statuses.size() : 0); word < state_.width;
           ++word)
        state_.word(unit, word) = 0;
      // Its clock still marks an instant, but only `until` could notice that.
      if (lineup_.is_timed() && !lineup_.turns.until) state_.due[static_cast<std::size_t>(unit)] = HUGE_VAL;
    }
  }
}

void StateKeys::swap_units(const detail::Entry& entry, Symmetry::Swaps swaps) {
  if (!lineup_.turns.reroll && !state_.is_over()) {
    const auto first = std::ranges::find(state_.held_order, entry.first, &Seat::unit);
    for (int place = 1; place < entry.count; ++place) {
      if (place >= state_.held_order.end() - first || first[place].unit != entry.first + place ||
          first[place].joins != first[1].joins)
        return;
    }
    if (lineup_.turns.ties == Ties::together && !first[1].joins) return;
  }
  const auto record = [&](int unit) { return std::span{&state_.word(unit, 0), state_.width}; };
  const auto goes_before = [&](int one, int other) {
    return swaps == Symmetry::Swaps::all ? std::ranges::lexicographical_compare(record(one), record(other))
                                         : !state_.stands(one) && state_.stands(other);
  };
  // An insertion sort is stable, and few are out of place.
  for (int unit = entry.first + 1; unit < entry.first + entry.count; ++unit) {
    for (int place = unit; place > entry.first && goes_before(place, place - 1); --place)
      std::ranges::swap_ranges(record(place), record(place - 1));
  }
}

/// In a moment in which everyone acts only on itself, those that it will fell are as good as fallen.
void StateKeys::swap_the_doomed(const Task& moment) {
  if (moment.action == own_choice || !state_.writes.empty() || !lineup_.triggers(Event::fall).empty() ||
      !lineup_.turns.reroll)
    return;
  const ActionRules& rules = lineup_.actions[static_cast<std::size_t>(moment.action)];
  if (rules.target.side != Aim::self || rules.action.event == Event::turn_start ||
      rules.action.event == Event::turn_end || rules.action.event == Event::round_start) {
    return;
  }
  const auto changes = [&](int unit) -> PerSide<double>& {
    return state_.changes[static_cast<std::size_t>(unit)];
  };
  const auto is_doomed = [&](int unit) {
    return state_.health(unit) + changes(unit).attacker + changes(unit).defender <= 0;
  };
  const auto record = [&](int unit) { return std::span{&state_.word(unit, 0), state_.width}; };
  const std::size_t done =
      static_cast<std::size_t>(moment.number) - (&moment == &state_.agenda.back() ? 0 : 1);
  for (std::size_t next = 1; next < done; ++next) {
    for (std::size_t place = next; place > 0; --place) {
      const int unit = state_.group[place];
      const int before = state_.group[place - 1];
      const std::size_t entry = lineup_.entry_of[static_cast<std::size_t>(unit)];
      if (entry != lineup_.entry_of[static_cast<std::size_t>(before)] ||
          symmetry_.swaps[entry] == Symmetry::Swaps::none || !is_doomed(unit) || is_doomed(before) ||
          !std::ranges::equal(record(unit), record(before))) {
        break;
      }
      std::swap(changes(unit), changes(before));
    }
  }
}

void StateKeys::tidy() {
  const bool is_at_rest =
      state_.is_over() || (state_.agenda.size() == 1 && state_.agenda.back().kind <= Task::Kind::next_turn);
  const auto needs_the_group = [](const Task& task) {
    return task.kind >= Task::Kind::triggers && task.kind <= Task::Kind::at_once;
  };
  if (std::ranges::none_of(state_.agenda, needs_the_group)) state_.group.clear();
  if (!is_at_rest) {
    const auto moment = std::ranges::find(state_.agenda, Task::Kind::at_once, &Task::kind);
    if (moment != state_.agenda.end()) swap_the_doomed(*moment);
    return;
  }
  if (holds_records_ && lineup_.is_plain_duel) return;
  forget_the_fallen();
  if (!state_.is_over() && state_.agenda.back().kind != Task::Kind::begin_round) return;
  for (std::size_t index = 0; index < lineup_.entries.size(); ++index) {
    const detail::Entry& entry = lineup_.entries[index];
    const bool is_here = entry.side == Side::attacker || entry.wave == state_.wave;
    if (is_here && symmetry_.swaps[index] != Symmetry::Swaps::none) swap_units(entry, symmetry_.swaps[index]);
  }
}

double StateKeys::reduced_clock() const {
  const bool has_limit = lineup_.turns.limit && !state_.is_over();
  return has_limit ? state_.clock : symmetry_.clock.reduce(state_.clock);
}

/// A cooldown is kept as the time that it has still to run.
void StateKeys::add_records(Side side, std::vector<double>& words) const {
  const auto [first, end] = units_of(side);
  const std::size_t start = words.size();
  const auto records = std::span{state_.records}.subspan(
      static_cast<std::size_t>(first) * state_.width, static_cast<std::size_t>(end - first) * state_.width);
  words.insert(words.end(), records.begin(), records.end());
  const double soonest = !state_.is_over() && state_.agenda.back().kind == Task::Kind::begin_round ? 1 : 0;
  for (const std::size_t ready : ready_words_) {
    for (std::size_t word = start + ready; word < words.size(); word += state_.width) {
      const double left = later_by(words[word], -state_.clock);
      words[word] = left > soonest ? left : 0;
    }
  }
}

double StateKeys::side_number(Side side) {
  words_.clear();
  add_records(side, words_);
  return sides_.intern(words_);
}

double StateKeys::control_when_over() { return controls_.intern(std::array{0.0, symmetry_.clock.reduce(0)}); }

void StateKeys::save_moment() {
  const auto put = [&](double word) { words_.push_back(word); };
  order_.clear();
  if (!state_.changed.empty()) {
    for (int unit = 0; unit < size_of(state_.changes); ++unit) {
      if (state_.changes[static_cast<std::size_t>(unit)] != PerSide<double>{}) order_.push_back(unit);
    }
  }
  put(packed(size_of(state_.group), size_of(state_.aimed), size_of(state_.once)));
  put(packed(size_of(order_), size_of(state_.fallen),
             (state_.is_at_once ? 1 : 0) + (state_.is_in_falls ? 2 : 0)));
  put(size_of(state_.writes));
  put(size_of(state_.attacked));
  for (const auto* units : {&state_.group, &state_.aimed, &state_.fallen})
    words_.insert(words_.end(), units->begin(), units->end());
  words_.insert(words_.end(), state_.once.begin(), state_.once.end());
  for (const int unit : order_) {
    const PerSide<double>& changes = state_.changes[static_cast<std::size_t>(unit)];
    words_.insert(words_.end(), {1.0 * unit, changes.attacker, changes.defender});
  }
  for (const auto& [unit, status, value] : state_.writes)
    words_.insert(words_.end(), {packed(unit, status), value});
  for (const auto& [unit, striker, landed] : state_.attacked) put(packed(unit, striker, landed ? 1 : 0));
}

void StateKeys::save_control() {
  const auto put = [&](double word) { words_.push_back(word); };
  words_ = {1.0 * state_.wave, reduced_clock()};
  if (state_.is_over()) return;

  put(packed(size_of(state_.agenda), size_of(state_.held_order), state_.held_draw));
  for (const Task& task : state_.agenda) {
    put(packed(static_cast<int>(task.kind), task.unit, task.action));
    if (task.kind != Task::Kind::begin_wave && task.kind <= Task::Kind::next_turn) continue;
    put(packed(task.other, task.left, task.number));
    put(task.once);
  }
  for (const Seat& seat : state_.held_order) put(packed(seat.unit, seat.joins ? 1 : 0));

  const std::size_t count = words_.size();
  put(0);
  const bool drops_the_fallen = state_.agenda.size() == 1 && !lineup_.raises_the_fallen;
  bool joins = false;
  for (const Seat& seat : std::span{state_.queue}.subspan(state_.next_in_queue)) {
    joins = joins && seat.joins;
    if (drops_the_fallen && !state_.stands(seat.unit)) continue;
    put(packed(seat.unit, std::exchange(joins, true) ? 1 : 0));
    ++words_[count];
  }
  for (const double due : state_.due) put(std::isinf(due) ? due : later_by(due, -state_.clock));
  if (state_.agenda.size() > 1 || state_.agenda.back().kind > Task::Kind::next_turn) save_moment();
}

void StateKeys::save(State& key) {
  tidy();
  save_control();
  key.push_back(controls_.intern(words_));
  for (const Side side : both_sides) {
    if (holds_records_) {
      add_records(side, key);
    } else {
      key.push_back(side_number(side));
    }
  }
}

void StateKeys::load_control(StateView words) {
  WordReader in{words};
  state_.wave = in.whole();
  state_.clock = in.number();
  const bool is_over = words.size() == words_when_over;
  const auto [tasks, held, held_draw] = is_over ? std::array{0, 0, nobody} : in.unpacked();
  state_.held_draw = held_draw;
  in.list(state_.agenda, tasks, [&] {
    const auto [kind, unit, action] = in.unpacked();
    Task task{static_cast<Task::Kind>(kind), unit, action};
    if (task.kind != Task::Kind::begin_wave && task.kind <= Task::Kind::next_turn) return task;
    const auto [other, left, number] = in.unpacked();
    return Task{task.kind, unit, action, other, left, number, in.whole()};
  });
  const auto seat = [&] {
    const auto [unit, joins, unused] = in.unpacked();
    return Seat{unit, joins == 1};
  };
  in.list(state_.held_order, held, seat);
  in.list(state_.queue, is_over ? 0 : in.whole(), seat);
  state_.next_in_queue = 0;
  for (double& due : state_.due) {
    due = is_over ? HUGE_VAL : in.number();
    if (!std::isinf(due)) due = later_by(state_.clock, due);
  }

  const bool has_moment = tasks > 1 || (tasks == 1 && state_.agenda.back().kind > Task::Kind::next_turn);
  const auto [group, aimed, once] = has_moment ? in.unpacked() : std::array<int, 3>{};
  const auto [changed, fallen, flags] = has_moment ? in.unpacked() : std::array<int, 3>{};
  const int writes = has_moment ? in.whole() : 0;
  const int attacked = has_moment ? in.whole() : 0;
  state_.is_at_once = (flags & 1) != 0;
  state_.is_in_falls = (flags & 2) != 0;
  const auto unit = [&] { return in.whole(); };
  in.list(state_.group, group, unit);
  in.list(state_.aimed, aimed, unit);
  in.list(state_.fallen, fallen, unit);
  in.list(state_.once, once, [&] { return in.number(); });
  std::ranges::fill(state_.changes, PerSide<double>{});
  in.list(state_.changed, changed, [&] {
    const int index = in.whole();
    state_.changes[static_cast<std::size_t>(index)] = {in.number(), in.number()};
    return index;
  });
  in.list(state_.writes, writes, [&] {
    const auto [owner, status, unused] = in.unpacked();
    return FightState::StatusWrite{owner, status, in.number()};
  });
  in.list(state_.attacked, attacked, [&] {
    const auto [target, striker, landed] = in.unpacked();
    return FightState::Attacked{target, striker, landed == 1};
  });
}

void StateKeys::load(StateView key) {
  load_control(controls_[static_cast<std::uint32_t>(key[0])]);
  fight_.use_plans();
  if (lineup_.waves.size() > 1) {
    state_.records = lineup_.start.records;
    for (int unit = lineup_.attackers; unit < units_of(Side::defender).first; ++unit)
      state_.word(unit, 0) = 0;
  }
  for (const Side side : both_sides) {
    const std::size_t index = side == Side::attacker ? 0 : 1;
    const StateView records = holds_records_ ? key.subspan(1 + index * state_.width, state_.width)
                                             : sides_[static_cast<std::uint32_t>(key[1 + index])];
    const auto [first, end] = units_of(side);
    std::ranges::copy(records, &state_.word(first, 0));
    for (const std::size_t ready : ready_words_) {
      for (int unit = first; unit < end; ++unit) {
        double& word = state_.word(unit, ready);
        if (word > 0) word = later_by(state_.clock, word);
      }
    }
  }
  count_standing(lineup_, state_.wave, state_);
  state_.weakest = {nobody, nobody};
}

}  // namespace battlecalc::combat
