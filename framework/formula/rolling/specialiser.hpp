#pragma once

#include <map>

#include <span>
#include <vector>

#include "framework/formula/rolling/roller.hpp"

namespace battlecalc::formula {

/// What code is made for.
struct Binding {
  const Cast& cast;
  const Layout& layout;
  Catalog& catalog;
  /// The entries that each may be of, which are all on one side.
  std::span<const int> self;
  std::span<const int> target;
  std::span<const std::optional<double>> locals{};  ///< Those whose values are known already.
};

/// Writes a program's expressions into a Roller, for some strikers and some targets. Stats and rules
/// become constants, what follows from them is worked out now, and dice that never change become tables.
class Specialiser {
 public:
  /// Thrown when groups inside groups make too much code.
  struct TooLong {};

  Specialiser(const Program& program, const Binding& binding, Roller& roller);

  /// A formula that is worked out on its own, and shares with others only the program's shared rolls.
  NodeId part(ExprId id) { return parts({&id, 1}).front(); }
  /// Several that share all their names.
  std::vector<NodeId> parts(std::span<const ExprId> ids);
  NodeId constant(double value) { return add({.value = value}); }
  /// A condition that holds with this chance.
  NodeId chance(NodeId node) { return roll(Op::chance, node, node); }

  Reads reads_of(std::span<const NodeId> roots);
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
  const std::vector<int>& entries_of(Who who);
  Side side_of(Who who) { return binding_.cast[entries_of(who).front()].side; }
  NodeId fact(const Expr& expr);
  NodeId state(const Expr& expr);
  NodeId status(const Expr& expr);
  const Named& named(ExprId id);
  NodeId reading(ExprId let, std::size_t slot);
  std::size_t pool(const Expr& let);
  NodeId branch(const Expr& expr);
  NodeId look_up(const Expr& expr);
  NodeId arithmetic(Op op, NodeId left, NodeId right);
  std::optional<NodeId> table_of_results(Op op, NodeId left, NodeId right);
  NodeId dice(const Expr& expr);
  NodeId roll(Op op, NodeId first, NodeId second);
  NodeId table(const Distribution& values);
  NodeId repeat(const Expr& expr);
  NodeId mean(NodeId node);

  // Groups and lists: loops.cpp
  NodeId over(const Expr& expr);
  NodeId over_known_items(const Expr& expr, double list);
  void add_units(const Expr& expr, Roller::Over& over);
  std::optional<NodeId> before_fight(const Roller::Over& over);
  NodeId each(const Expr& expr, std::vector<int> entries, std::optional<NodeId> item);
  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(roller_.slots_.size()); }

  // What the code reads: reads.cpp
  bool has_chance(NodeId node) const;
  void note_loop(Op op, const Roller::Over& over);
  void note_reads(NodeId node, std::vector<bool>& seen);

  /// How far ahead of the clock a value is, if it is the clock plus a constant.
  std::optional<double> lead_on_clock(NodeId node) const;
  bool note_use_of_clock(const Instruction& instruction);

  const Program& program_;
  const Binding& binding_;
  Roller& roller_;
  // By `Who`: the entries that a unit may be of, and an item if it is known.
  std::vector<std::vector<int>> entries_;
  std::vector<std::optional<NodeId>> items_;
  std::map<ExprId, Named> shared_;
  std::map<ExprId, Named> local_;

  Reads reads_;
  bool rolls_ = false;
};

}  // namespace battlecalc::formula
