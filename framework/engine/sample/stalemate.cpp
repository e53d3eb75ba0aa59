#include "battlecalc/engine/sample/stalemate.hpp"

#include <vector>

#include "battlecalc/engine/state_graph.hpp"

namespace battlecalc {

bool is_stalemate(Walker& walker, StateView state) {
  constexpr std::size_t most_edges = 1'000'000;
  StateGraph graph{walker};
  // Depth first, which soon runs into an ending if there is one.
  std::vector<NodeId> unexplored{graph.node_of(state)};
  while (!unexplored.empty()) {
    const NodeId node = unexplored.back();
    unexplored.pop_back();
    const NodeId known = graph.size();
    if (graph.is_over(node) || graph.edge_count() > most_edges || graph.expand(node)) return false;
    for (NodeId found = known; found < graph.size(); ++found) {
      if (graph.is_over(found)) return false;
      unexplored.push_back(found);
    }
  }
  return true;
}

}  // namespace battlecalc
