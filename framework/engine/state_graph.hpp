#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "framework/model/chain.hpp"
#include "framework/model/interner.hpp"

namespace battlecalc {

using NodeId = std::uint32_t;

/// A step apart from where it leads. Many states share one.
struct Move {
  struct Branch {
    double chance;
    PerSide<double> damage;
  };

  /// What it adds to one of a battle's counters, on average.
  struct Count {
    std::size_t counter;
    double amount;
  };

  double ticks;
  PerSide<double> attacks;
  std::uint32_t first_branch;
  std::uint32_t branch_count;
  std::uint32_t first_count;
  std::uint32_t counts;
  std::optional<Step::Choice> choice{};  ///< Then its branches are chosen, and their chances mean nothing.
};

/// The states of a chain that have been reached, and the steps between them.
class StateGraph {
 public:
  using Follower = std::function<PerSide<double>(std::size_t, State&)>;

  /// `charge` hears of the work of each step that `expand` asks for, as it is done. It may throw.
  explicit StateGraph(Walker& walker, std::function<void(double)> charge = {})
      : walker_(&walker), charge_(std::move(charge)) {}

  /// Otherwise a step at which a side chooses has only the habit's branch.
  bool keeps_choices = false;

  NodeId node_of(StateView state);
  std::optional<NodeId> find(StateView state) const { return states_.find(state); }
  /// Good until the graph next grows.
  StateView state(NodeId node) const { return states_[node]; }
  bool is_over(NodeId node) const { return nodes_[node].move == over; }
  bool is_expanded(NodeId node) const { return nodes_[node].move < unexpanded; }

  /// Adds the step from this node. If it needs a real draw, adds nothing and gives the reason.
  std::optional<std::string> expand(NodeId node);
  /// Adds a step that the caller has asked the walker for.
  void record(NodeId node, StateView state, const Step::Effort& effort, std::span<const double> chances,
              const Follower& follow, std::span<const Move::Count> counts = {},
              const Step::Choice* choice = nullptr);

  void record_all(NodeId node, const Step::Effort& effort, const Step::Branches& branches,
                  std::span<const Move::Count> counts);
  /// The same, where the node may share its move and its successors with others.
  void record_alike(NodeId node, StateView state, const Step::Effort& effort, std::span<const double> chances,
                    const Step::Likeness& likeness, const Follower& follow,
                    std::span<const Move::Count> counts);

  std::uint32_t move_of(NodeId node) const { return nodes_[node].move; }
  const Move& move(NodeId node) const { return moves_[nodes_[node].move]; }
  std::span<const Move> moves() const { return moves_; }
  std::span<const Move::Branch> branches(const Move& move) const {
    return {branches_.data() + move.first_branch, move.branch_count};
  }
  std::span<const Move::Count> counts(const Move& move) const {
    return {counts_.data() + move.first_count, move.counts};
  }
  std::size_t branch_count() const { return branches_.size(); }
  /// One for each branch of its move; none for a node that is not expanded.
  [[gnu::always_inline]] std::span<const NodeId> successors(NodeId node) const {
    return {successors_.data() + nodes_[node].first_successor,
            is_expanded(node) ? move(node).branch_count : 0};
  }
  NodeId successor(NodeId node, std::size_t branch) const {
    return successors_[nodes_[node].first_successor + branch];
  }

  NodeId size() const { return states_.size(); }
  /// Those that nodes share count once.
  std::size_t edge_count() const { return successors_.size(); }
  /// Roughly, and without what vectors hold in reserve.
  std::size_t bytes() const;

 private:
  static constexpr std::uint32_t over = UINT32_MAX;
  static constexpr std::uint32_t unexpanded = over - 1;

  struct Node {
    std::uint32_t move;
    std::uint32_t first_successor = 0;
  };

  NodeId note(NodeId node, StateView state);
  bool is_last_move(const Step::Effort& effort, const Step::Branches& branches) const;
  std::uint32_t intern_move(const Step::Effort& effort, const Step::Branches& all,
                            std::span<const Move::Count> counts, const Step::Choice* choice);

  Walker* walker_;
  std::function<void(double)> charge_;
  Interner states_;
  std::vector<Node> nodes_;
  std::vector<NodeId> successors_;
  Interner move_keys_;
  std::vector<Move> moves_;
  std::vector<Move::Branch> branches_;
  std::uint32_t last_move_ = 0;
  std::vector<Move::Count> counts_;
  std::vector<std::uint32_t> moves_by_kind_;
  Interner leads_;
  std::vector<NodeId> leaders_;  ///< For each of those, the node with the most branches.
  // Scratch, kept to save allocating at each step.
  State current_;
  State next_;
  std::vector<PerSide<double>> damages_;
  std::vector<double> move_key_;
  std::vector<Move::Count> step_counts_;
};

}  // namespace battlecalc
