#include <cmath>

#include "framework/formula/rolling/specialiser.hpp"

namespace battlecalc::formula {

std::uint64_t& Specialiser::bits_of(Who who) { return reads_.of(who == Who::self, who == Who::target); }

detail::Reads Specialiser::reads_of(std::span<const NodeId> roots) {
  std::vector<bool> seen(roller_.code_.size());
  for (const NodeId root : roots) note_reads(root, seen);
  return reads_;
}

std::vector<NodeId> Specialiser::operands_of(const Instruction& instruction) const {
  const auto [op, first, second, third, value] = instruction;
  std::vector<NodeId> operands;
  if (op == Op::look_up) {
    operands = roller_.look_ups_[second].cells;
    operands.push_back(first);
  } else if (op == Op::reading) {
    const Roller::Pool& pool = roller_.pools_[first];
    operands = {pool.count, pool.sides, pool.rethrown};
    for (const Roller::Question& question : pool.questions) operands.push_back(question.parameter);
  } else if (op == Op::sum_of) {
    for (const Roller::Units::Part& part : roller_.groups_[first].parts) operands.push_back(part.each);
  } else if (op == Op::let) {
    operands = {first};
  } else if (op == Op::branch || op == Op::dice) {
    operands = {first, second, third};
  } else if (op >= Op::floor && op != Op::drawn) {
    operands = {first, second};
  }
  return operands;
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
  detail::ClockUse use;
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

void Specialiser::note_reads(NodeId node, std::vector<bool>& seen) {
  if (seen[node]) return;
  seen[node] = true;
  const Instruction& instruction = roller_[node];
  const Op op = instruction.op;
  const auto who = static_cast<Who>(instruction.first);
  if (op == Op::health) reads_.target |= 1;
  if (op == Op::status) bits_of(who) |= std::uint64_t{1} << instruction.second;
  if (op == Op::status && (who == Who::attacker || who == Who::defender)) reads_.leaders = true;
  if (op == Op::place) reads_.place = true;
  if (op == Op::strike) reads_.strike = true;
  if (op == Op::once) reads_.once = true;
  if (op == Op::clock) reads_.add({.clock = true, .clock_use = {HUGE_VAL}});
  if (op == Op::sum_of || op == Op::by_entry) {
    const Roller::Units& units = roller_.groups_[instruction.first];
    if (units.group.only_standing) reads_.standing[units.side] = true;
    if (units.group.of == Group::Of::fallen_allies && op == Op::sum_of) reads_.fallen = true;
    if (units.group.of == Group::Of::allies_ahead)
      (units.group.only_standing ? reads_.ahead : reads_.place) = true;
  }
  if (is_roll(op) || op == Op::reading) rolls_ = true;

  const bool is_of_clock = note_use_of_clock(instruction);
  for (const NodeId operand : operands_of(instruction)) {
    if (!is_of_clock || !lead_on_clock(operand) || (op == Op::look_up && operand != instruction.first))
      note_reads(operand, seen);
  }
}

}  // namespace battlecalc::formula
