#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "framework/battle/walk/battle_walker.hpp"
#include "framework/engine/budget.hpp"
#include "framework/engine/play/goal.hpp"
#include "framework/engine/state_graph.hpp"

namespace battlecalc::play {

/// Every state of a fight with choices, its worth under best play, and what each side does there.
class SolvedGame {
 public:
  /// Throws Refusal past a limit.
  SolvedGame(std::unique_ptr<battle::BattleWalker> its_walker, const Goal& goal, Budget& budget);

  /// The start is its node 0.
  const StateGraph& graph() const { return graph_; }
  /// What the attacker's play ensures, and what the defender's does.
  Interval bounds(NodeId node) const { return bounds_[node]; }
  double worth(NodeId node) const { return (bounds_[node].low + bounds_[node].high) / 2; }
  /// At a choice: the chance that the side takes each of its ways.
  std::span<const double> mix(NodeId node, Side side) const;
  /// Of each branch of a node's move, whether it is rolled or chosen.
  void chances(NodeId node, std::vector<double>& chances) const;
  /// What solving it took, in Budget's units.
  double work() const { return work_; }

  /// The graph's states are this walker's own. Threads that share it must hold `lock`.
  const std::unique_ptr<battle::BattleWalker> walker;
  mutable std::mutex lock;

 private:
  class Solver;

  StateGraph graph_;
  std::vector<Interval> bounds_;
  std::vector<std::uint32_t> first_shares_;
  std::vector<double> shares_;
  double work_ = 0;
};

/// `chain`, with the game's choices made as best play makes them. Its states are the numbers of nodes.
Chain frozen(Chain chain, std::shared_ptr<const SolvedGame> game);

}  // namespace battlecalc::play
