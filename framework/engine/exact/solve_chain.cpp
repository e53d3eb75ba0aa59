#include <fmt/format.h>

#include <algorithm>

#include "framework/document/errors.hpp"
#include "framework/engine/damage_spread.hpp"
#include "framework/engine/exact/chain_durations.hpp"
#include "framework/engine/exact/flow.hpp"
#include "framework/engine/exact/possible.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"

namespace battlecalc {
namespace {

void explore(StateGraph& graph, const Chain& chain, const Settings& settings, Budget& budget) {
  const double most_states = limits::states * settings.effort;
  const double most_edges = limits::steps_between_states * settings.effort;
  const auto refuse = [&](std::string_view what, double limit) {
    throw Refusal(fmt::format("the fight has more {} than the exact solver's limit of {:.0f}", what, limit));
  };
  if (chain.least_states > most_states) refuse("states", most_states);
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (graph.is_over(node)) continue;
    const double work_before = graph.work();
    if (const auto why = graph.expand(node)) throw Refusal(*why + ", so it has no exact answer");
    if (graph.size() > most_states) refuse("states", most_states);
    if (static_cast<double>(graph.edge_count()) > most_edges) refuse("steps between states", most_edges);
    if (graph.bytes() > limits::graph_megabytes << 20) refuse("megabytes of states", limits::graph_megabytes);
    budget.spend(200 + graph.work() - work_before, "the fight has so many different attacks");
  }
}

void tally_damage(const StateGraph& graph, std::span<const double> branch_weights, Tally& tally) {
  for (const Side side : both_sides) {
    double total = 0;
    for (const Move& move : graph.moves()) {
      std::size_t index = move.first_branch;
      for (const Move::Branch& branch : graph.branches(move))
        total += branch_weights[index++] * branch.damage[side];
    }
    tally.damage_taken[side].add(tally.endless > 0 ? Moments::endless : total);
  }
}

}  // namespace

Findings solve_chain(const Chain& chain, const Settings& settings, Budget& budget) {
  const std::unique_ptr<Walker> walker = chain.walker();
  StateGraph graph{*walker};
  graph.node_of(walker->start());
  explore(graph, chain, settings, budget);
  const Components components{graph};
  const std::vector<Flow> flows = flow_through(graph, components, budget);

  Findings findings{.least_weight = 1e-250};
  Tally& tally = findings.tally;
  const auto ticks_per_unit = static_cast<double>(chain.ticks_per_unit);
  std::vector<double> branch_weights(graph.branch_count());
  for (NodeId node = 0; node < graph.size(); ++node) {
    const auto& [visits, ticks, attacker_attacks, defender_attacks] = flows[node];
    if (graph.is_over(node) || components.is_stalemate(node)) {
      const double chance = std::max(visits, least_chance);
      const Ending ending = walker->judge(graph.state(node));
      if (components.is_stalemate(node)) {
        tally.add_endless(chance);
      } else {
        tally.add_length(ending.outcome, ticks / chance / ticks_per_unit,
                         {attacker_attacks / chance, defender_attacks / chance}, chance);
      }
      tally.add_ending(ending, chance);
      if (settings.distributions) findings.spreads.add_health(ending, chance);
    } else {
      std::size_t index = graph.move(node).first_branch;
      for (const Move::Branch& branch : graph.branches(graph.move(node)))
        branch_weights[index++] += visits * branch.chance;
    }
  }
  tally_damage(graph, branch_weights, tally);
  if (settings.distributions) {
    spread_damage(graph, branch_weights, findings.spreads);
    findings.spreads.duration = chain_durations(graph, components, ticks_per_unit, settings);
  }
  return findings;
}

}  // namespace battlecalc
