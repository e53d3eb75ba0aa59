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
  copy_all(block, words.data());
  point(static_cast<std::ptrdiff_t>(words[locals_word]), 0);
  top = words.data() + block.size();
  reindex();
}

void State::restart() {
  const std::vector<double>& start = program_.start;
  if (!first_posts_) {
    load(start);
    if (cast.waves() == 1 && layout.place == 0 && layout.benched == 0)
      first_posts_ = {posts_of(Side::attacker), posts_of(Side::defender)};
    return;
  }
  top = copy_all(start, words.data());
  locals = stack + frame_words;
  for (const Side side : both_sides) restore(side, (*first_posts_)[side]);
  begin_epoch();
  touched.clear();
  falling.clear();
  unsorted_falls = 0;
}

void State::reindex() {
  index();
  begin_epoch();
  touched.clear();
  falling.clear();
  if (program_.drafts == 0 && program_.falling == 0) return;
  for (int unit = layout.has_shared_records ? -Layout::shared_records : 0; unit < units(); ++unit) {
    if (program_.drafts != 0 && has_drafts(unit)) touched.push_back(unit);
    if (program_.falling != 0 && record(unit)[program_.falling] != 0) falling.push_back(unit);
  }
  unsorted_falls = std::ssize(falling);
  has_drafted_statuses = !touched.empty();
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
  if (std::ssize(changes) > 2 * static_cast<std::ptrdiff_t>(units())) begin_epoch();
  if (unit >= 0) changes.push_back(unit);
}

void State::push_list(std::span<const int> listed) {
  reserve(listed.size() + 1);
  *top++ = end_of_list;
  top = std::copy(listed.rbegin(), listed.rend(), top);
}

int State::add_unit(std::span<const double> fresh, std::ptrdiff_t ahead) {
  int unit = cast.listed();
  while (unit < units() && entry_of(unit) != 0) ++unit;
  if (unit == units()) {
    reserve(width);
    const std::pair places{locals - stack, top - stack};
    std::move_backward(stack, top, top + width);
    ++words[Layout::summoned];
    point(places.first, places.second);
    tags.emplace_back(0, Side::attacker);
  }
  copy_all(fresh, record(unit));
  const auto kind = static_cast<int>(fresh[layout.entry]);
  const Side side = cast[kind].side;
  tags[static_cast<std::size_t>(unit)] = {kind, side};
  line[side].insert(line[side].begin() + ahead, unit);
  give_places(side);
  return unit;
}

void State::dismiss(bool all_defenders) {
  PerSide<bool> has_lost;
  for (int unit = cast.listed(); unit < units(); ++unit) {
    const Side side = side_of(unit);
    const bool leaves = health(unit) <= 0 || (all_defenders && side == Side::defender);
    if (entry_of(unit) == 0 || !leaves) continue;
    has_lost[side] = true;
    copy_all(program_.kits[static_cast<std::size_t>(entry_of(unit))].fresh, record(unit));
    std::fill_n(record(unit), program_.drafts != 0 ? program_.drafts : width, 0);
    tags[static_cast<std::size_t>(unit)] = {0, Side::attacker};
    std::erase(line[side], unit);
    std::erase(falling, unit);
    for (const std::size_t word : program_.unit_words) {
      for (int other = 0; other < units(); ++other) {
        if (record(other)[word] == unit + 1) record(other)[word] = 0;
      }
    }
  }
  if (has_lost == PerSide<bool>{}) return;
  const std::pair places{locals - stack, top - stack};
  while (units() > cast.listed() && tags.back().entry == 0) tags.pop_back();
  std::copy(stack, top, record(units()));
  words[Layout::summoned] = units() - cast.listed();
  point(places.first, places.second);
  for (const Side side : both_sides) {
    if (has_lost[side]) give_places(side);
  }
}

void State::give_places(Side side) {
  double place = 0;
  for (const int unit : line[side]) record(unit)[layout.place] = ++place;
  index_posts(side);
  begin_epoch();
  unsorted_falls = std::ssize(falling);
}

void State::put_reaction_by() {
  words[earlier_reactions] = catalog.code_of(std::span{words}.subspan(reacting_unit, 5));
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
