#include "framework/battle/machine/state.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace battlecalc::battle {

State::State(const Program& program)
    : Board(program.cast, program.layout, program.catalog),
      is_large(program.cast.listed() > 64),
      program_(program) {}

/// Both are counted from the foot of the stack.
void State::point(std::ptrdiff_t locals_at, std::ptrdiff_t top_at) {
  records = words.data() + layout.first_record();
  stack = record(cast.listed() + static_cast<int>(words[Layout::summoned]));
  locals = stack + locals_at;
  top = stack + top_at;
  end_ = words.data() + words.size();
}

void State::load(std::span<const double> block) {
  if (words.size() < block.size()) words.resize(block.size() + 64);
  std::ranges::copy(block, words.begin());
  point(static_cast<std::ptrdiff_t>(words[locals_word]), 0);
  top = words.data() + block.size();
  reindex();
}

void State::restart() {
  const std::vector<double>& start = program_.start;
  if (!first_index_) {
    load(start);
    if (cast.waves() == 1 && layout.place == 0 && layout.benched == 0)
      first_index_.emplace(standing, standing_in_entry);
    return;
  }
  top = std::ranges::copy(start, words.data()).out;
  locals = stack + frame_words;
  std::tie(standing, standing_in_entry) = *first_index_;
  ++line_changes;
  ++epoch;
  changes.clear();
  touched.clear();
  falling.clear();
  unsorted_falls = 0;
}

void State::reindex() {
  index();
  ++epoch;
  changes.clear();
  touched.clear();
  falling.clear();
  if (program_.drafts == 0 && program_.falling == 0) return;
  for (int unit = layout.has_shared_records ? -Layout::shared_records : 0; unit < units(); ++unit) {
    if (program_.drafts != 0 && has_drafts(unit)) touched.push_back(unit);
    if (program_.falling != 0 && record(unit)[program_.falling] != 0) falling.push_back(unit);
  }
  unsorted_falls = std::ssize(falling);
}

bool State::has_drafts(int unit) const {
  const double* first = draft(unit, Side::attacker);
  const double* second = draft(unit, Side::defender);
  for (std::size_t word = 1; word < layout.visible; ++word) {
    if (first[word] != unwritten || second[word] != unwritten) return true;
  }
  return *first != 0 || *second != 0;
}

void State::grow(std::size_t count) {
  const std::pair places{locals - stack, top - stack};
  words.resize(2 * words.size() + count);
  point(places.first, places.second);
}

void State::log_change(int unit) {
  if (std::ssize(changes) > 2 * static_cast<std::ptrdiff_t>(units())) {
    changes.clear();
    ++epoch;
  }
  if (unit >= 0) changes.push_back(unit);
}

void State::push_list(std::span<const int> listed) {
  reserve(listed.size() + 1);
  *top++ = end_of_list;
  top = std::copy(listed.rbegin(), listed.rend(), top);
}

int State::add_unit(std::span<const double> fresh) {
  int unit = cast.listed();
  while (unit < units() && post_of(unit) != 0) ++unit;
  if (unit == units()) {
    reserve(width);
    const std::pair places{locals - stack, top - stack};
    std::move_backward(stack, top, top + width);
    ++words[Layout::summoned];
    point(places.first, places.second);
  }
  std::ranges::copy(fresh, record(unit));
  return unit;
}

void State::dismiss(const std::function<bool(int)>& leaves) {
  bool has_anyone_left = false;
  for (int unit = cast.listed(); unit < units(); ++unit) {
    if (post_of(unit) == 0 || !leaves(unit)) continue;
    has_anyone_left = true;
    std::ranges::copy(program_.kits[static_cast<std::size_t>(entry_of(unit))].fresh, record(unit));
    std::fill_n(record(unit), program_.drafts != 0 ? program_.drafts : width, 0);
    for (const std::size_t word : program_.unit_words) {
      for (int other = 0; other < units(); ++other) {
        if (record(other)[word] == unit + 1) record(other)[word] = 0;
      }
    }
  }
  if (!has_anyone_left) return;
  const std::pair places{locals - stack, top - stack};
  int end = units();
  while (end > cast.listed() && record(end - 1)[layout.entry] == 0) --end;
  std::copy(stack, top, record(end));
  words[Layout::summoned] = end - cast.listed();
  point(places.first, places.second);
  index();
  for (const Side side : both_sides) line_up(line[side]);
  reindex();
}

void State::line_up(std::span<const int> ordered) {
  double place = 0;
  for (const int unit : ordered) record(unit)[layout.place] = ++place;
}

void State::push_reactions() {
  push(end_of_list);
  for (const double* each = &words[reacting_unit]; each != nullptr && each[0] != 0;) {
    const std::array<double, 5> copy{each[3], each[2], each[1], each[0] - 1, each[4]};
    reserve(4);
    top = std::copy_n(copy.begin(), 4, top);
    each = copy[4] != 0 ? catalog.items(copy[4]).data() : nullptr;
  }
  std::fill_n(&words[reacting_unit], 5, 0);
}

}  // namespace battlecalc::battle
