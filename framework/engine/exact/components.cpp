#include "battlecalc/engine/exact/components.hpp"

#include <algorithm>

namespace battlecalc {

// Tarjan's algorithm, with its own stack because a chain may be a million steps deep.
Components::Components(const StateGraph& graph) : rank_(graph.size()), is_stalemate_(graph.size()) {
  constexpr std::uint32_t unseen = 0;
  constexpr std::uint32_t closed = UINT32_MAX;
  struct Visit {
    NodeId node;
    std::uint32_t depth;  ///< Its place on the stack of open nodes, from 1.
    std::span<const NodeId> unexplored;
  };
  std::vector<std::uint32_t> lowest(graph.size(), unseen);
  std::vector<NodeId> open;
  std::vector<Visit> path;
  nodes_.reserve(graph.size());
  const auto enter = [&](NodeId node) {
    open.push_back(node);
    lowest[node] = static_cast<std::uint32_t>(open.size());
    path.push_back({node, lowest[node], graph.successors(node)});
  };

  for (enter(0); !path.empty();) {
    auto& [node, depth, unexplored] = path.back();
    if (unexplored.empty()) {
      if (lowest[node] == depth) {
        const auto members = std::span{open}.subspan(depth - 1);
        close(graph, members);
        for (const NodeId member : members) lowest[member] = closed;
        open.resize(depth - 1);
      }
      path.pop_back();
    } else if (const NodeId next = unexplored.front(); lowest[next] == unseen) {
      enter(next);
    } else {
      lowest[node] = std::min(lowest[node], lowest[next]);
      unexplored = unexplored.subspan(1);
    }
  }
}

void Components::close(const StateGraph& graph, std::span<const NodeId> members) {
  const std::uint32_t first = starts_.back();
  for (const NodeId member : members) {
    rank_[member] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(member);
  }
  starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));

  const auto is_outside = [&](NodeId next) { return rank_[next] < first; };
  const bool has_a_way_out = std::ranges::any_of(members, [&](NodeId member) {
    return graph.is_over(member) || std::ranges::any_of(graph.successors(member), is_outside);
  });
  for (const NodeId member : members) is_stalemate_[member] = static_cast<std::uint8_t>(!has_a_way_out);
}

}  // namespace battlecalc
