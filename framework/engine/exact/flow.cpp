#include "framework/engine/exact/flow.hpp"

#include <algorithm>

#include "framework/document/errors.hpp"
#include "framework/engine/exact/loop.hpp"

namespace battlecalc {
namespace {

Flow after_move(const Flow& flow, const Move& move) {
  const double visits = flow[0];
  return {visits, flow[1] + visits * move.ticks, flow[2] + visits * move.attacks.attacker,
          flow[3] + visits * move.attacks.defender};
}

/// Pushes the flow on, one component at a time. Only one that loops needs equations solved.
class FlowPusher {
 public:
  FlowPusher(const StateGraph& graph, const Components& components, Budget& budget)
      : graph_(graph), components_(components), budget_(budget), flows_(graph.size()) {
    flows_.front()[0] = 1;
  }

  std::vector<Flow> push() && {
    for (std::size_t component = components_.size(); component-- > 0;) {
      members_ = components_[component];
      const NodeId first = members_.front();
      if (graph_.is_over(first) || components_.is_stalemate(first)) continue;
      if (!components_.loops(first)) {
        push_out(first, [](NodeId /*next*/) { return false; });
        continue;
      }
      first_position_ = components_.position(first);
      go_round();
      for (const NodeId node : members_)
        push_out(node, [&](NodeId next) { return index_of(next) < members_.size(); });
    }
    return std::move(flows_);
  }

 private:
  /// A node's number within the component. It is past the end for a node outside.
  std::uint32_t index_of(NodeId node) const { return components_.position(node) - first_position_; }

  template <std::invocable<NodeId, double> Visit>
  void for_each_step(NodeId node, const Visit& visit) const {
    const NodeId* next = graph_.successors(node).data();
    for (const Move::Branch& each : graph_.branches(graph_.move(node))) visit(*next++, each.chance);
  }

  void push_out(NodeId node, const std::predicate<NodeId> auto& is_inside) {
    const Flow onward = after_move(flows_[node], graph_.move(node));
    for_each_step(node, [&](NodeId next, double chance) {
      if (is_inside(next)) return;
      for (std::size_t part = 0; part < onward.size(); ++part) flows_[next][part] += chance * onward[part];
    });
  }

  void go_round() {
    budget_.spend(300 * static_cast<double>(members_.size()), too_loopy);
    loop_.links.clear();
    loop_.exits.assign(members_.size(), 0);
    for (const NodeId node : members_) {
      for_each_step(node, [&](NodeId next, double chance) {
        if (index_of(next) >= members_.size()) {
          loop_.exits[index_of(node)] += chance;
        } else if (next != node) {
          loop_.links.push_back({index_of(node), index_of(next), chance});
        }
      });
    }
    solve_loop(loop_, budget_, [&](LoopSolver& solver) { return solve_with(solver); });
  }

  /// The visits come first, since what the loop's own steps add to the other parts depends on them.
  bool solve_with(LoopSolver& solver) {
    const std::size_t size = members_.size();
    solved_.resize(Flow{}.size() * size);
    const auto part = [&](std::size_t index) { return std::span{solved_}.subspan(index * size, size); };
    for (std::size_t index = 0; index < Flow{}.size(); ++index) {
      for (const NodeId node : members_) part(index)[index_of(node)] = flows_[node][index];
    }
    if (!solver.solve(part(0))) return false;

    for (const NodeId node : members_) {
      const Flow added = after_move({part(0)[index_of(node)]}, graph_.move(node));
      for_each_step(node, [&](NodeId next, double chance) {
        if (index_of(next) >= size) return;
        for (std::size_t index = 1; index < added.size(); ++index)
          part(index)[index_of(next)] += chance * added[index];
      });
    }
    if (!solver.solve(part(1)) || !solver.solve(part(2)) || !solver.solve(part(3))) return false;

    for (std::size_t index = 0; index < Flow{}.size(); ++index) {
      for (const NodeId node : members_) flows_[node][index] = part(index)[index_of(node)];
    }
    return true;
  }

  const StateGraph& graph_;
  const Components& components_;
  Budget& budget_;
  std::vector<Flow> flows_;
  std::span<const NodeId> members_;
  std::uint32_t first_position_ = 0;
  Loop loop_;
  std::vector<double> solved_;
};

}  // namespace

void solve_loop(const Loop& loop, Budget& budget, const std::function<bool(LoopSolver&)>& use) {
  constexpr std::size_t small_loop = 100;
  constexpr std::size_t largest_dense_loop = 4000;
  if (loop.exits.size() > small_loop && use(*make_sparse_solver(loop, budget))) return;
  if (loop.exits.size() <= largest_dense_loop && use(*make_dense_solver(loop, budget))) return;
  throw Refusal("the fight so nearly never ends that its length is past the limit of the arithmetic");
}

std::vector<Flow> flow_through(const StateGraph& graph, const Components& components, Budget& budget) {
  return FlowPusher{graph, components, budget}.push();
}

}  // namespace battlecalc
