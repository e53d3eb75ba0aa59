#include "framework/engine/exact/components.hpp"

#include <algorithm>
#include <utility>

namespace battlecalc {

// Tarjan's algorithm, with its own stack because a chain may be a million steps deep.
Components::Components(const StateGraph& graph) : rank_(graph.size()), marks_(graph.size()) {
  constexpr std::uint32_t unseen = 0;
  constexpr std::uint32_t closed = UINT32_MAX;
  struct Visit {
    NodeId node;
    std::uint32_t depth;  ///< Its place on the stack of open nodes, from 1.
    std::span<const NodeId> unexplored;
    bool has_a_way_out;  ///< Of its component, from itself or from a member that was reached through it.
    bool leads_back = false;
  };
  std::vector<std::uint32_t> lowest(graph.size(), unseen);
  std::vector<NodeId> open;
  std::vector<Visit> path;
  nodes_.reserve(graph.size());
  starts_.reserve(graph.size() + 1);
  const auto enter = [&](NodeId node) {
    open.push_back(node);
    lowest[node] = static_cast<std::uint32_t>(open.size());
    return Visit{node, lowest[node], graph.successors(node), graph.is_over(node)};
  };
  const auto close = [&](const Visit& root) {
    for (const NodeId member : std::span{open}.subspan(root.depth - 1)) {
      lowest[member] = closed;
      marks_[member] = {root.leads_back, !root.has_a_way_out};
      rank_[member] = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back(member);
    }
    starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    open.resize(root.depth - 1);
  };

  const auto search_from = [&](NodeId root) {
    for (Visit visit = enter(root);;) {
      while (!visit.unexplored.empty()) {
        const NodeId next = visit.unexplored.front();
        if (lowest[next] == unseen) {
          path.push_back(std::exchange(visit, enter(next)));
          continue;
        }
        if (lowest[next] == closed) [[likely]] {
          visit.has_a_way_out = true;
        } else {
          visit.leads_back = true;
          lowest[visit.node] = std::min(lowest[visit.node], lowest[next]);
        }
        visit.unexplored = visit.unexplored.subspan(1);
      }
      if (lowest[visit.node] == visit.depth) close(visit);
      if (path.empty()) return;
      path.back().has_a_way_out |= visit.has_a_way_out;
      visit = path.back();
      path.pop_back();
    }
  };
  // Most steps lead to later nodes. From the last back, searches are short, and the order is kind to the
  // cache.
  for (NodeId root = graph.size(); root-- > 0;) {
    if (lowest[root] != unseen) continue;
    const std::span<const NodeId> successors = graph.successors(root);
    if (!std::ranges::all_of(successors, [&](NodeId next) { return lowest[next] == closed; })) {
      search_from(root);
      continue;
    }
    lowest[root] = closed;
    marks_[root].is_stalemate = successors.empty() && !graph.is_over(root);
    rank_[root] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(root);
    starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
  }
}

}  // namespace battlecalc
