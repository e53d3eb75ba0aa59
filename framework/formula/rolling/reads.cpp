#include <algorithm>
#include <cmath>

#include "framework/formula/rolling/specialiser.hpp"

namespace battlecalc::formula {

bool Specialiser::has_chance(NodeId node) const {
  const Op op = roller_[node].op;
  return is_roll(op) || op == Op::reading ||
         std::ranges::any_of(roller_.operands_of(roller_[node]),
                             [&](NodeId each) { return has_chance(each); });
}

Reads Specialiser::reads_of(std::span<const NodeId> roots) {
  std::vector<bool> seen(roller_.code_.size());
  for (const NodeId root : roots) note_reads(root, seen);
  return reads_;
}

std::optional<double> Specialiser::lead_on_clock(NodeId node) const {
  const auto [op, first, second, third, value] = roller_[node];
  if (op == Op::clock) return 0;
  if (op == Op::let) return lead_on_clock(first);
  if (op != Op::add && op != Op::subtract) return std::nullopt;
  const bool is_swapped = op == Op::add && is_constant(first);
  const NodeId added = is_swapped ? first : second;
  const auto lead = is_constant(added) ? lead_on_clock(is_swapped ? second : first) : std::nullopt;
  if (!lead) return std::nullopt;
  return *lead + (op == Op::add ? 1 : -1) * roller_[added].value;
}

/// True if this only compares the clock with a constant, or takes it modulo one.
bool Specialiser::note_use_of_clock(const Instruction& instruction) {
  const auto [op, first, second, third, value] = instruction;
  ClockUse use;
  if (op == Op::mod && is_constant(second) && lead_on_clock(first)) {
    use.period = std::abs(roller_[second].value);
  } else if (op == Op::look_up && lead_on_clock(first) && !roller_.look_ups_[second].keys.empty()) {
    use.last_mark = roller_.look_ups_[second].keys.back() - *lead_on_clock(first);
  } else if (op >= Op::less && op <= Op::equal && (is_constant(first) || is_constant(second))) {
    const auto lead = lead_on_clock(is_constant(first) ? second : first);
    if (!lead) return false;
    use.last_mark = roller_[is_constant(first) ? first : second].value - *lead;
  } else {
    return false;
  }
  reads_.clock = true;
  reads_.clock_use.add(use);
  return true;
}

void Specialiser::note_loop(Op op, const Roller::Over& over) {
  const Group& group = over.loop.group;
  if (over.loop.of == Loop::Of::list) return;
  if (over.loop.of == Loop::Of::unit || over.loop.join == Op::it) reads_.place = true;
  if (over.loop.of == Loop::Of::unit || (op == Op::over && ((group.own | group.other) & Group::fallen) != 0))
    reads_.fallen = true;
  if (over.loop.of == Loop::Of::group) reads_.add(Reads::of(group, over.side));
}

void Specialiser::note_reads(NodeId node, std::vector<bool>& seen) {
  if (seen[node]) return;
  seen[node] = true;
  const Instruction& instruction = roller_[node];
  const Op op = instruction.op;
  const auto who = static_cast<Who>(instruction.first);
  if (op == Op::status || op == Op::self_word || op == Op::target_word)
    bits_of(reads_, who) |= Reads::bit_of(instruction.second);
  if (op == Op::by_entry) bits_of(reads_, who) |= Reads::stats;
  if (op == Op::status && who < Who::it) reads_.leaders = true;
  if (op == Op::shared) reads_.shared |= Reads::bit_of(instruction.second);
  if (op == Op::place || op == Op::is_benched || op == Op::unit) reads_.place = true;
  if (op == Op::local) reads_.locals |= std::uint64_t{1} << instruction.first;
  if (op == Op::clock) reads_.add({.clock = true, .clock_use = {HUGE_VAL}});
  if (op == Op::over || op == Op::counted) note_loop(op, roller_.loops_[instruction.first]);
  if (is_roll(op) || op == Op::reading) rolls_ = true;
  // The wave decides who the first defender is.
  if (op == Op::by_entry && who == Who::defender) reads_.place = true;

  const bool is_of_clock = note_use_of_clock(instruction);
  for (const NodeId operand : roller_.operands_of(instruction)) {
    if (!is_of_clock || !lead_on_clock(operand) || (op == Op::look_up && operand != instruction.first))
      note_reads(operand, seen);
  }
}

}  // namespace battlecalc::formula
