#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "framework/engine/state_graph.hpp"

namespace battlecalc {

/// A graph's strongly connected components: the sets of states that can all return to each other.
/// Steps lead only from a component to itself or to one with a lower number.
class Components {
 public:
  explicit Components(const StateGraph& graph);

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const NodeId> operator[](std::size_t component) const {
    return {nodes_.data() + starts_[component], nodes_.data() + starts_[component + 1]};
  }
  /// Whether the fight is not over here, and can never leave this component.
  bool is_stalemate(NodeId node) const { return marks_[node].is_stalemate; }
  /// Whether some steps lead back to it.
  bool loops(NodeId node) const { return marks_[node].loops; }
  /// Where the node stands among all components' nodes, which are in order.
  std::uint32_t position(NodeId node) const { return rank_[node]; }

 private:
  struct Mark {
    bool loops = false;
    bool is_stalemate = false;
  };

  std::vector<NodeId> nodes_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> rank_;
  std::vector<Mark> marks_;
};

}  // namespace battlecalc
