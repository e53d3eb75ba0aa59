#include "framework/engine/sample/stalemate.hpp"

#include "framework/document/errors.hpp"
#include "framework/engine/exact/components.hpp"

namespace battlecalc {
namespace {

/// Expands all that follows from node 0, unless that holds an ending, a real draw or too many steps.
/// It goes depth first, which soon runs into an ending if there is one.
bool explore_endless(StateGraph& graph) {
  constexpr std::size_t most_edges = 200'000;
  for (std::vector<NodeId> unexplored{0}; !unexplored.empty();) {
    const NodeId node = unexplored.back();
    unexplored.pop_back();
    const NodeId known = graph.size();
    const bool too_far = graph.edge_count() > most_edges;
    if (too_far || graph.is_over(node) || graph.expand(node)) return false;
    for (NodeId found = known; found < graph.size(); ++found) {
      if (graph.is_over(found)) return false;
      unexplored.push_back(found);
    }
  }
  return true;
}

}  // namespace

Stalemates::Verdict& Stalemates::verdict_on(StateView state) {
  const std::uint32_t id = states_.intern(state);
  verdicts_.resize(states_.size());
  return verdicts_[id];
}

bool Stalemates::are_known_to_contain(StateView state) const {
  const std::optional<std::uint32_t> id = states_.find(state);
  return id && verdicts_[*id] == Verdict::yes;
}

bool Stalemates::contain(StateView state) {
  constexpr std::size_t most_remembered = 1'000'000;
  if (verdicts_.size() > most_remembered) {
    states_ = {};
    verdicts_.clear();
  }
  if (verdict_on(state) == Verdict::unknown) {
    verdict_on(state) = Verdict::no;
    constexpr double most_work = 1e8;
    double work = 0;
    StateGraph graph{walker_, [&](double units) {
                       if ((work += units) > most_work)
                         throw Refusal("the search for a stalemate is too long");
                     }};
    graph.node_of(state);
    try {
      if (!explore_endless(graph)) return false;
    } catch (const Refusal&) {
      return false;
    }
    const Components components{graph};
    for (NodeId node = 0; node < graph.size(); ++node) {
      verdict_on(graph.state(node)) = components.is_stalemate(node) ? Verdict::yes : Verdict::no;
    }
  }
  return verdict_on(state) == Verdict::yes;
}

}  // namespace battlecalc
