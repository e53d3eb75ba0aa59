#include "framework/engine/play/solved_game.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "framework/engine/exact/components.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/play/subgame.hpp"

namespace battlecalc::play {

/// Solves the components from the last to the first, so that each leads out only to what is known.
class SolvedGame::Solver {
 public:
  Solver(SolvedGame& game, const Goal& goal, Budget& budget)
      : game_(game), graph_(game.graph_), goal_(goal), budget_(budget), components_(graph_) {}

  void solve() {
    judge_endings();
    for (std::size_t component = 0; component < components_.size(); ++component) {
      members_ = components_[component];
      if (graph_.is_over(members_.front())) continue;
      put_in_order();
      make_subgame();
      find_worth_of_stalling();
      subgame_.solve(budget_);
      for (std::size_t index = 0; index < order_.size(); ++index)
        game_.bounds_[order_[index]] = subgame_.bounds[index];
    }
  }

 private:
  static constexpr std::uint32_t unseen = UINT32_MAX;

  double judge(NodeId node) {
    budget_.spend(300, too_many_choices);
    return goal_.worth_of(game_.walker->judge(graph_.state(node)));
  }

  void judge_endings() {
    std::size_t shares = 0;
    for (NodeId node = 0; node < graph_.size(); ++node) {
      game_.first_shares_[node] = static_cast<std::uint32_t>(shares);
      if (graph_.is_over(node)) {
        const double worth = judge(node);
        game_.bounds_[node] = {worth, worth};
        subgame_.scale = std::max(subgame_.scale, std::abs(worth));
      } else if (const auto& choice = graph_.move(node).choice) {
        shares += choice->ways.attacker + choice->ways.defender;
      }
    }
    game_.shares_.resize(shares);
  }

  /// It is past the end for a node outside the component.
  std::uint32_t member_of(NodeId node) const {
    return components_.position(node) - components_.position(members_.front());
  }

  /// The order in which a search that goes deep first is done with them.
  void put_in_order() {
    order_.clear();
    places_.assign(members_.size(), unseen);
    places_.front() = 0;
    path_.assign(1, {members_.front(), graph_.successors(members_.front())});
    while (!path_.empty()) {
      auto& [node, unexplored] = path_.back();
      if (unexplored.empty()) {
        places_[member_of(node)] = static_cast<std::uint32_t>(order_.size());
        order_.push_back(node);
        path_.pop_back();
        continue;
      }
      const NodeId next = unexplored.front();
      unexplored = unexplored.subspan(1);
      if (member_of(next) >= members_.size() || places_[member_of(next)] != unseen) continue;
      places_[member_of(next)] = 0;
      path_.emplace_back(next, graph_.successors(next));
    }
  }

  void make_subgame() {
    subgame_.nodes.clear();
    subgame_.links.clear();
    subgame_.bounds.resize(order_.size());
    subgame_.loops = false;
    for (const NodeId node : order_) {
      const Move& move = graph_.move(node);
      subgame_.nodes.push_back({static_cast<std::uint32_t>(subgame_.links.size()), move.branch_count,
                                move.choice ? &*move.choice : nullptr,
                                game_.shares_.data() + game_.first_shares_[node]});
      std::size_t index = 0;
      for (const Move::Branch& branch : graph_.branches(move)) {
        const NodeId next = graph_.successor(node, index++);
        const bool is_inside = member_of(next) < members_.size();
        subgame_.links.push_back(
            {is_inside ? places_[member_of(next)] : static_cast<std::uint32_t>(subgame_.bounds.size()),
             branch.chance});
        if (!is_inside) subgame_.bounds.push_back(game_.bounds_[next]);
        subgame_.loops = subgame_.loops || is_inside;
      }
    }
    budget_.spend(60 + 20 * static_cast<double>(subgame_.links.size()), too_many_choices);
  }

  /// A fight that never ends is judged between its rounds. If those states differ in worth, each side can
  /// count only on the worst of them.
  void find_worth_of_stalling() {
    subgame_.endless.reset();
    const std::vector<std::uint8_t> lasting = subgame_.lasting_states(budget_);
    if (lasting.empty()) return;
    const auto take_in = [&](double worth) {
      const Interval range = subgame_.endless.value_or(Interval{worth, worth});
      subgame_.endless = {std::min(range.low, worth), std::max(range.high, worth)};
    };
    if (goal_.rests_on_outcome()) return take_in(goal_.worth_of({Outcome::unfinished}));
    for (const bool any_will_do : {false, true}) {
      for (std::size_t index = 0; index < order_.size(); ++index) {
        if (lasting[index] != 0 &&
            (any_will_do || game_.walker->is_between_rounds(graph_.state(order_[index]))))
          take_in(judge(order_[index]));
      }
      if (subgame_.endless) return;
    }
  }

  SolvedGame& game_;
  const StateGraph& graph_;
  const Goal& goal_;
  Budget& budget_;
  Components components_;
  Subgame subgame_;
  std::span<const NodeId> members_;
  std::vector<NodeId> order_;
  std::vector<std::uint32_t> places_;  ///< Each member's in that order.
  std::vector<std::pair<NodeId, std::span<const NodeId>>> path_;
};

SolvedGame::SolvedGame(std::unique_ptr<battle::BattleWalker> its_walker, const Goal& goal, Budget& budget)
    // The graph is never expanded again, so it may outlive the budget.
    : walker(std::move(its_walker)),
      graph_(*walker, [&budget](double work) { budget.spend(work, too_many_choices); }) {
  const double spent = budget.spent();
  graph_.keeps_choices = true;
  graph_.node_of(walker->start());
  explore(graph_, walker.get(), limits::room_for_choices * budget.settings().effort, budget);
  bounds_.resize(graph_.size());
  first_shares_.resize(graph_.size());
  Solver{*this, goal, budget}.solve();
  work_ = budget.spent() - spent;
}

std::span<const double> SolvedGame::mix(NodeId node, Side side) const {
  const PerSide<std::size_t> ways = graph_.move(node).choice.value().ways;
  return std::span{shares_}.subspan(first_shares_[node] + (side == Side::attacker ? 0 : ways.attacker),
                                    ways[side]);
}

void SolvedGame::chances(NodeId node, std::vector<double>& chances) const {
  chances.clear();
  const Move& move = graph_.move(node);
  if (!move.choice) {
    for (const Move::Branch& branch : graph_.branches(move)) chances.push_back(branch.chance);
    return;
  }
  for (const double attackers : mix(node, Side::attacker)) {
    for (const double defenders : mix(node, Side::defender)) chances.push_back(attackers * defenders);
  }
}

}  // namespace battlecalc::play
