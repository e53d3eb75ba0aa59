#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "framework/battle/program/compiler.hpp"

namespace battlecalc::battle {

namespace {

/// The locals that may yet be read, once this instruction has run.
std::uint64_t live_after(const Program& program, const Instruction& in) {
  std::uint64_t live = 0;
  if (in.flow <= Flow::branch || in.flow == Flow::call) live |= in.next()->uses;
  if (in.flow == Flow::branch || in.flow == Flow::jump) live |= in.jump_if(true)->uses;
  for (int index = 0; in.flow == Flow::table && index < in.third; ++index)
    live |= program.tables.begin()[in.first + index]->uses;
  return live;
}

/// A call hands over `third` locals from its `second` on, which the routine has from its own first on.
std::uint64_t given_by(const Instruction& call) {
  return call.third == 0 ? 0 : ~std::uint64_t{0} >> (64 - call.third);
}

/// States that differ only in a local that will never be read are one.
void find_live_locals(Program& program) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (std::size_t index = program.instructions.size(); index-- > 0;) {
      Instruction& in = program.instructions[index];
      std::uint64_t live = in.uses | (live_after(program, in) & ~in.sets);
      if (in.flow == Flow::call) live |= (in.aside->uses & given_by(in)) << in.second;
      has_grown = std::exchange(in.uses, live) != live || has_grown;
    }
  }
}

/// Where a fight that comes to this instruction next does anything, with a `self` of this entry if that is
/// known.
const Instruction* first_that_acts(const Program& program, const Instruction* in, int entry = -1,
                                   int depth = 0) {
  constexpr int most_hops = 32;
  constexpr int deepest = 3;
  const auto is_idle = [](const Instruction& each) {
    return each.with_target == WithTarget::only_sets ? each.after->with_target != WithTarget::may_read
                                                     : each.only_flows && each.flow != Flow::leave;
  };
  for (int hops = 0; hops < most_hops && is_idle(*in); ++hops) {
    if (in->flow == Flow::next) {
      in = in->after;
    } else if (in->flow == Flow::table) {
      const std::span cases{&program.tables.begin()[in->first], static_cast<std::size_t>(in->third)};
      if (entry < 0 && std::ranges::count(cases, cases.front()) < in->third) break;
      in = cases.begin()[std::max(entry, 0)];
    } else if (in->flow == Flow::call) {
      const Instruction* start = depth < deepest ? first_that_acts(program, in->aside, entry, depth + 1) : in;
      if (!start->only_flows || start->flow != Flow::leave || start->first != 0) break;
      in = in->after;
    } else {
      in = in->aside;
    }
  }
  return in;
}

/// Routines come after their first callers, so this goes from the last instruction back.
void take_short_cuts(Program& program) {
  for (Instruction& in : std::views::reverse(program.instructions)) {
    if (in.after != nullptr) in.after = first_that_acts(program, in.after);
    if (in.aside != nullptr) in.aside = first_that_acts(program, in.aside);
    for (int index = 0; in.flow == Flow::table && index < in.third; ++index) {
      const Instruction*& place = program.tables.begin()[in.first + index];
      place = first_that_acts(program, place, in.only_flows ? index : -1);
    }
  }
}

}  // namespace

void Compiler::link() {
  std::vector<Instruction>& code = program.instructions;
  // A label that nothing reaches may be past the end.
  const auto at = [&](Label label) {
    return &code.begin()[std::min<int>(labels_.begin()[label], static_cast<int>(code.size()) - 1)];
  };
  for (Instruction& in : code) {
    if (in.flow <= Flow::branch || in.flow == Flow::call) in.after = &in + 1;
    if (in.flow == Flow::branch || in.flow == Flow::jump) in.aside = at(in.jump);
    if (in.flow == Flow::call) in.aside = &code.begin()[program.routines.begin()[in.first].start];
  }
  for (const Label label : program.table_labels) program.tables.push_back(at(label));
  program.wave_over = labels_[static_cast<std::size_t>(wave_over)];
  take_short_cuts(program);
  find_live_locals(program);
  for (Instruction& in : code)
    in.clears_locals = in.flow == Flow::call && (in.aside->uses & ~given_by(in)) != 0;
}

}  // namespace battlecalc::battle
