#include <algorithm>
#include <optional>
#include <utility>

#include "framework/battle/machine/machine.hpp"
#include "framework/battle/machine/narrator.hpp"

namespace battlecalc::battle {

bool Machine::wound_in_full(int unit, double damage) {
  set_health(unit, health_after(unit, -damage));
  return state.health(unit) > 0;
}

double Machine::allowed_in_full(int unit, double change) {
  if (!can_fall(unit)) {
    const Operand& never_falls = kit(unit).never_falls;
    if (cannot_fall_ == state.side_of(unit)) return 0;
    if ((change < 0 || never_falls.is_constant()) && value_for(never_falls, unit) != 0) return 0;
  }
  if (change <= 0) return change;
  return std::min(change, std::max(0.0, value_for(kit(unit).max_health, unit) - state.health(unit)));
}

double Machine::healed_or_tidied(int unit, double change) {
  const double before = state.health(unit);
  if (change == 0) return before;
  double after = before + change;
  if (!is_whole_number(after)) [[unlikely]] {
    const double full = kit(unit).full_health;
    after = tidy_fractional_sum(before, change, full);
    if (change < 0 && after <= full * lethal_slack) return 0;
  }
  if (change < 0) return std::max(0.0, after);
  if (const Operand& most = kit(unit).max_health; most.is_constant())
    return std::min(after, std::max(before, most.constant));
  const Frame outer = frame_;  // This may be asked while a frame is being made.
  const double ceiling = value_for(kit(unit).max_health, unit);
  frame_ = outer;
  return std::min(after, std::max(before, ceiling));
}

void Machine::note_fall_or_rise(int unit) {
  if (narrator != nullptr) narrator->crossed(unit);
  if (program.falling == 0 || state.health(unit) > 0 || !kit(unit).has_falls) return;
  if (std::exchange(state.record(unit)[program.falling], 1) != 0) return;
  state.falling.push_back(unit);
  ++state.unsorted_falls;
}

double* Machine::draft_of(int record, Side by) {
  constexpr std::size_t few = 8;
  std::vector<int>& touched = state.touched;
  if (touched.size() <= few ? std::ranges::count(touched, record) == 0 : !state.has_drafts(record))
    touched.push_back(record);
  return state.draft(record, by);
}

const double* Machine::drafted(int record, Side by, std::size_t scratch) {
  if (!state.has_drafted_statuses && *state.draft(record, by) == 0) return state.record(record);
  double* const seen = &seen_words_[scratch * state.width];
  const Seen wanted{record, by, state.version};
  if (std::exchange(seen_[scratch], wanted) == wanted) return seen;
  const double* const before = state.record(record);
  const double* const draft = state.draft(record, by);
  seen[0] = draft[0] == 0 ? before[0] : health_after(record, draft[0]);
  for (std::size_t word = 1, end = state.layout.visible; word < end; ++word) {
    const double old = before[word];
    const double drafted = draft[word];
    seen[word] = drafted == State::unwritten ? old : drafted;
  }
  return seen;
}

void Machine::show_drafts() {
  constexpr auto shared = static_cast<std::size_t>(Layout::shared_records);
  const Side side = state.side_of(frame_.self);
  frame_.self_record = drafted(frame_.self, side, shared);
  frame_.target_record = drafted(frame_.target, side, shared + 1);
  if (!state.layout.has_shared_records || !state.has_drafted_statuses) return;
  for (int record = -Layout::shared_records; record < nobody; ++record)
    drafted(record, side, static_cast<std::size_t>(record + Layout::shared_records));
  frame_.shared = &seen_words_[shared * state.width];
}

/// Where both sides wrote a status, the enemy's write holds.
void Machine::land_statuses(int unit) {
  const Side own = unit >= 0 ? state.side_of(unit)
                             : static_cast<Side>(unit == Layout::record_of(Holder::side, Side::defender));
  double* const record = state.record(unit);
  double* const its = state.draft(unit, own);
  double* const enemys = state.draft(unit, opponent(own));
  for (std::size_t word = 1, end = state.layout.visible; word < end; ++word) {
    const double old = record[word];
    const double first = std::exchange(its[word], State::unwritten);
    const double last = std::exchange(enemys[word], State::unwritten);
    const double so_far = first != State::unwritten ? first : old;
    record[word] = last != State::unwritten ? last : so_far;
  }
}

void Machine::land() {
  // A ceiling may read any unit, so none changes until all are worked out.
  landing_.clear();
  for (const int unit : state.touched) {
    const double change = std::exchange(*state.draft(unit, Side::attacker), 0) +
                          std::exchange(*state.draft(unit, Side::defender), 0);
    if (change != 0) landing_.emplace_back(unit, health_after(unit, change));
  }
  for (const int unit : state.touched) {
    if (state.has_drafted_statuses) land_statuses(unit);
    state.note_change(unit);
  }
  state.has_drafted_statuses = false;
  state.touched.clear();

  // Taking many out of a long line one by one would cost more than making it afresh.
  const bool is_rout = landing_.size() > 256 && program.falling == 0 && narrator == nullptr;
  for (const auto& [unit, health] : landing_) {
    if (is_rout) *state.record(unit) = health;
    set_health(unit, health);
  }
  if (is_rout) state.reindex();
  if (narrator != nullptr) narrator->landed();
}

}  // namespace battlecalc::battle
