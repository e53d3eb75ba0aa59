#include <set>
#include <utility>

#include "framework/formula/rolling/specialiser.hpp"

namespace battlecalc::formula {

void Specialiser::lay_out(std::span<const NodeId> roots) {
  const std::size_t nodes = roller_.code_.size();
  roller_.blocks_.resize(nodes);
  for (const Instruction& instruction : roller_.code_) roller_.values_.push_back(instruction.value);

  std::vector<bool> has_block(nodes);
  for (std::vector<NodeId> later{roots.begin(), roots.end()}; !later.empty();) {
    const NodeId node = later.back();
    later.pop_back();
    if (has_block[node]) continue;
    has_block[node] = true;
    const auto begin = static_cast<std::uint32_t>(roller_.steps_.size());
    std::set<NodeId> done;
    last_result_.reset();
    add_steps(node, done, later);
    roller_.blocks_[node] = {begin, static_cast<std::uint32_t>(roller_.steps_.size()), roller_[node].value};
  }
}

NodeId Specialiser::holder_of(NodeId node) const {
  return roller_[node].op == Op::let ? roller_[node].first : node;
}

void Specialiser::take_up(NodeId node) {
  if (std::exchange(last_result_, node) != node) roller_.steps_.push_back({Op::load, node, 0, 0});
}

NodeId Specialiser::add_steps(NodeId node, std::set<NodeId>& done, std::vector<NodeId>& later) {
  if (is_constant(node) || !done.insert(node).second) return holder_of(node);
  std::vector<Roller::Step>& steps = roller_.steps_;
  if (steps.size() > longest) throw TooLong{};
  const auto [op, first, second, third, value] = roller_[node];

  if (op == Op::let) {
    const std::size_t place = steps.size();
    steps.push_back({op, first, second, 0});
    take_up(add_steps(first, done, later));
    steps[place].second = static_cast<NodeId>(steps.size() - place - 1);
    return first;
  }
  if (takes_one_value(op) || takes_two_values(op)) {
    add_arithmetic(node, done, later);
  } else {
    const bool starts_with_first = op == Op::branch || op == Op::repeat;
    if (starts_with_first) take_up(add_steps(first, done, later));
    const std::vector<NodeId> operands = operands_of(roller_[node]);
    later.insert(later.end(), operands.begin() + (starts_with_first ? 1 : 0), operands.end());
    steps.push_back({op, node, first, second});
  }
  last_result_ = node;
  return node;
}

/// A step that can use the last result need not wait for it to be stored and read back.
void Specialiser::add_arithmetic(NodeId node, std::set<NodeId>& done, std::vector<NodeId>& later) {
  Op op = roller_[node].op;
  NodeId left = add_steps(roller_[node].first, done, later);
  NodeId right = add_steps(roller_[node].second, done, later);
  if (op == Op::subtract && is_constant(left) && roller_[left].value == 0) op = Op::negate;
  const bool commutes =
      op == Op::add || op == Op::multiply || op == Op::min || op == Op::max || op == Op::equal;
  if (op == Op::negate || (commutes && last_result_ == right)) std::swap(left, right);
  take_up(left);
  roller_.steps_.push_back({op, node, left, right});
}

}  // namespace battlecalc::formula
