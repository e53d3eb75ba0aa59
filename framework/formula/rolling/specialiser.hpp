#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "framework/formula/rolling/roller.hpp"

namespace battlecalc::formula {

/// Writes a program's expressions into a Roller, for one striker's entry and one target's. Stats and rules
/// become constants, what follows from them is worked out now, and dice that never change become tables.
class Specialiser {
 public:
  /// Thrown when groups inside groups make too much code.
  struct TooLong {};

  Specialiser(const Program& program, const detail::Binding& binding, Roller& roller);

  /// A formula that is worked out on its own, and shares with others only the program's shared rolls.
  NodeId part(ExprId id) { return parts({&id, 1}).front(); }
  /// Several that share all their names.
  std::vector<NodeId> parts(std::span<const ExprId> ids);
  NodeId constant(double value) { return add({.value = value}); }
  /// A condition that holds with this chance.
  NodeId chance(NodeId node) { return roll(Op::chance, node, node); }

  /// Makes these ready for `Roller::value`. Nothing can be added afterwards.
  void lay_out(std::span<const NodeId> roots);

  detail::Reads reads_of(std::span<const NodeId> roots);
  /// Whether what `reads_of` has been asked about leaves anything to chance.
  bool rolls() const { return rolls_; }

 private:
  static constexpr std::size_t longest = 4 * max_operations;

  struct Named {
    NodeId node = 0;
    std::size_t pool = 0;  ///< In place of the node, for a pool of dice.
  };

  // Writing: specialiser.cpp
  NodeId compile(ExprId id);
  NodeId add(const Instruction& instruction);
  bool is_constant(NodeId node) const { return roller_[node].op == Op::constant; }
  const detail::Entry& entry_of(Who who) const {
    return binding_.entries[entries_[static_cast<std::size_t>(who)]];
  }
  Side side_of(Who who);
  const Value* given(const Expr& expr);
  NodeId fact(const Expr& expr);
  NodeId state(const Expr& expr);
  const Named& named(ExprId id);
  NodeId reading(ExprId let, std::size_t slot);
  std::size_t pool(const Expr& let);
  NodeId branch(const Expr& expr);
  NodeId look_up(const Expr& expr);
  NodeId arithmetic(const Expr& expr);
  std::optional<NodeId> table_of_results(Op op, NodeId left, NodeId right);
  NodeId dice(const Expr& expr);
  NodeId roll(Op op, NodeId first, NodeId second);
  NodeId table(const Distribution& values);
  NodeId repeat(const Expr& expr);
  NodeId over_units(const Expr& expr);
  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(roller_.slots_.size()); }

  // Putting it in order: layout.cpp
  /// The node that then holds the value. Operands that may not be needed go to `later`.
  NodeId add_steps(NodeId node, std::set<NodeId>& done, std::vector<NodeId>& later);
  void add_arithmetic(NodeId node, std::set<NodeId>& done, std::vector<NodeId>& later);
  void take_up(NodeId node);
  NodeId holder_of(NodeId node) const;

  // What the code reads: reads.cpp
  std::uint64_t& bits_of(Who who);
  void note_reads(NodeId node, std::vector<bool>& seen);
  std::vector<NodeId> operands_of(const Instruction& instruction) const;
  /// How far ahead of the clock a value is, if it is the clock plus a constant.
  std::optional<double> lead_on_clock(NodeId node) const;
  bool note_use_of_clock(const Instruction& instruction);

  const Program& program_;
  const detail::Binding& binding_;
  Roller& roller_;
  std::vector<std::size_t> entries_;  ///< By `Who`.
  std::map<ExprId, Named> shared_;
  std::map<ExprId, Named> local_;
  std::optional<NodeId> last_result_;  ///< Of the steps of this block so far.
  detail::Reads reads_;
  bool rolls_ = false;
};

}  // namespace battlecalc::formula
