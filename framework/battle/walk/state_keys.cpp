#include "framework/battle/walk/state_keys.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

namespace battlecalc::battle {

StateKeys::StateKeys(Machine& machine)
    : machine_(machine),
      state_(machine.state),
      program_(machine.program),
      symmetry_(program_),
      holds_records_(program_.scenario.is_duel() && !program_.has_choices) {}

void StateKeys::forget_dead_locals() {
  const Instruction* in = machine_.next;
  for (double* locals = state_.locals;; locals -= static_cast<std::ptrdiff_t>(locals[-3])) {
    for (std::size_t slot = 0; slot < in->locals; ++slot) {
      if ((in->uses >> slot & 1) == 0) locals[slot] = 0;
    }
    if (locals[-3] == 0) return;
    in = machine_.instruction(static_cast<int>(locals[-4]));
  }
}

/// All that is no longer of use, once a unit is down for good or the fight is over.
void StateKeys::forget_the_fallen() {
  const Layout& layout = program_.layout;
  const bool is_over = machine_.is_over();
  const std::size_t statuses_end = layout.visible;
  // The words of the line come first among the rest.
  const std::size_t rest = std::max({layout.visible - 1, layout.benched, layout.place, layout.entry}) + 1;
  const std::size_t end = program_.drafts != 0 ? program_.drafts : layout.width;
  for (const Side side : both_sides) {
    for (const int unit : state_.line[side]) {
      double* const record = state_.record(unit);
      const bool is_out = record[0] <= 0 && (is_over || !program_.uses_the_fallen);
      if (!is_out && !is_over) continue;
      const bool may_be_read =
          symmetry_.reads.fallen || (unit == state_.leader(side) && symmetry_.reads.leaders);
      if (is_out && !may_be_read) std::fill(record + 1, record + statuses_end, 0);
      // Its clock still marks an instant, but only `until` could notice that.
      const double due = is_over || program_.until.is(0) ? HUGE_VAL : record[program_.due];
      std::fill(record + rest, record + end, 0);
      if (program_.due != 0) record[program_.due] = due;
    }
  }
  if (is_over) std::fill(&state_.words[State::held_draw], state_.words.data() + layout.header, 0);
}

void StateKeys::swap_units(const Entry& entry, Symmetry::Swaps swaps) {
  if (program_.held_order != 0 && !machine_.is_over()) {
    const std::span<const double> held{&state_.words[program_.held_order],
                                       static_cast<std::size_t>(state_.cast.listed())};
    const auto first = std::ranges::find(held, entry.first, Turns::unit_in);
    for (int place = 1; place < entry.count; ++place) {
      if (place >= held.end() - first || Turns::unit_in(first[place]) != entry.first + place ||
          Turns::joins(first[place]) != Turns::joins(first[1]))
        return;
    }
    if (program_.turns.ties >= Ties::together && program_.turns.ties != Ties::coin && !Turns::joins(first[1]))
      return;
  }
  const auto record = [&](int unit) { return std::span{state_.record(unit), state_.width}; };
  const auto goes_before = [&](int one, int other) {
    return swaps == Symmetry::Swaps::all ? std::ranges::lexicographical_compare(record(one), record(other))
                                         : state_.health(one) <= 0 && state_.health(other) > 0;
  };
  // An insertion sort is stable, and few are out of place.
  for (int unit = entry.first + 1; unit < entry.first + entry.count; ++unit) {
    for (int place = unit; place > entry.first && goes_before(place, place - 1); --place, ++swapped)
      std::ranges::swap_ranges(record(place), record(place - 1));
  }
}

/// In a moment in which everyone acts only on itself, those that it will fell are as good as fallen.
void StateKeys::swap_the_doomed() {
  const auto place = static_cast<int>(machine_.next - machine_.instruction(0));
  const auto has_it = [&](const std::pair<int, int>& moment) {
    return place >= moment.first && place < moment.second;
  };
  if (program_.falling != 0 || program_.held_order != 0 ||
      std::ranges::none_of(program_.moments_on_self, has_it))
    return;
  const auto is_doomed = [&](int unit) {
    return state_.health(unit) > 0 && state_.health(unit) + *state_.draft(unit, state_.side_of(unit)) <= 0;
  };
  for (int next = 1; next < machine_.self; ++next) {
    for (int unit = next; unit > 0 && is_doomed(unit) && !is_doomed(unit - 1); --unit, ++swapped) {
      const int entry = state_.entry_of(unit);
      if (entry != state_.entry_of(unit - 1) ||
          symmetry_.swaps[static_cast<std::size_t>(entry)] == Symmetry::Swaps::none ||
          !std::equal(state_.record(unit), state_.record(unit) + program_.drafts, state_.record(unit - 1))) {
        break;
      }
      std::swap_ranges(state_.record(unit), state_.record(unit + 1), state_.record(unit - 1));
    }
  }
}

/// Turns the clock back as far as no formula can tell, and every time that waits with it.
void StateKeys::reduce_clock() {
  const double clock = state_.clock();
  const bool has_limit =
      std::isfinite(program_.waves[static_cast<std::size_t>(state_.wave)].limit) && !machine_.is_over();
  const double reduced = state_.words[Layout::clock] =
      has_limit ? clock : symmetry_.reads.clock_use.reduce(clock);
  if (program_.cooldown_words.empty() && !program_.is_timed()) return;
  const bool is_between_rounds =
      !program_.is_timed() && machine_.next == machine_.instruction(program_.round_start);
  const auto turn_back = [&](double& time) {
    if (!std::isinf(time)) time = later_by(reduced, later_by(time, -clock));
  };
  state_.each_record([&](double* record) {
    for (const std::size_t word : program_.cooldown_words) {
      turn_back(record[word]);
      if (record[word] <= reduced + (is_between_rounds ? 1 : 0)) record[word] = 0;
    }
    if (program_.due != 0 && record >= state_.records) turn_back(record[program_.due]);
  });
  for (std::size_t tick = 0; tick < program_.waves.front().ticks.size() && !machine_.is_over(); ++tick)
    turn_back(state_.words[program_.ticks + tick]);
}

void StateKeys::save(std::vector<double>& key) {
  forget_dead_locals();
  const bool is_at_rest = machine_.is_over() || machine_.next == machine_.instruction(program_.round_start);
  if (is_at_rest ||
      (!program_.has_steps && state_.falling.empty() && state_.locals[-3] == 0 && !state_.has_reactions()))
    forget_the_fallen();
  for (std::size_t index = 0; is_at_rest && index < symmetry_.swaps.size(); ++index) {
    const Entry& entry = program_.cast.entries[index];
    if (entry.is_in(state_.wave) && symmetry_.swaps[index] != Symmetry::Swaps::none)
      swap_units(entry, symmetry_.swaps[index]);
  }
  if (!state_.touched.empty()) swap_the_doomed();
  reduce_clock();

  const std::span<const double> block = machine_.save();
  const double* const first = state_.records;
  const double* const end = state_.record(state_.cast.listed());
  words_.assign(block.data(), first);
  words_.insert(words_.end(), end, block.data() + block.size());
  key.push_back(controls_.intern(words_));
  if (holds_records_) {
    key.insert(key.end(), first, end);
  } else {
    for (const Side side : both_sides) key.push_back(machine_.volleys.number_of(side));
  }
}

void StateKeys::load(StateView key) {
  const StateView control = controls_[static_cast<std::uint32_t>(key[0])];
  const auto add = [&](StateView part) { words_.insert(words_.end(), part.begin(), part.end()); };
  words_.clear();
  add(control.first(program_.layout.first_record()));
  if (holds_records_) {
    add(key.subspan(1));
  } else {
    for (const Side side : both_sides) {
      const auto number = static_cast<std::uint32_t>(key[side == Side::attacker ? 1 : 2]);
      add(machine_.volleys.sides[number]);
      machine_.volleys.expect(side, number);  // A step often leaves one side as it was.
    }
  }
  add(control.subspan(program_.layout.first_record()));
  machine_.load(words_);
}

}  // namespace battlecalc::battle
