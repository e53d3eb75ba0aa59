#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "framework/battle/program/program.hpp"
#include "framework/document/errors.hpp"
#include "framework/engine/exact/chain_durations.hpp"
#include "framework/engine/exact/flow.hpp"
#include "framework/engine/exact/forecast.hpp"
#include "framework/engine/exact/possible.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/results/damage_bins.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {
namespace {

[[noreturn]] void refuse(std::string_view what, double limit) {
  throw Refusal(fmt::format("the fight has more {} than the exact solver's limit of {:.0f}", what, limit));
}

void sum_counters(const StateGraph& graph, std::span<const double> times_taken, Sums& sums) {
  if (sums.counters.empty()) return;
  for (std::size_t index = 0; index < times_taken.size(); ++index) {
    for (const auto& [counter, amount] : graph.counts(graph.moves()[index]))
      sums.counters[counter] += times_taken[index] * amount;
  }
}

/// How often each branch of each move is taken, on average.
std::vector<double> weigh_branches(const StateGraph& graph, std::span<const double> times_taken) {
  std::vector<double> weights;
  for (std::size_t index = 0; index < times_taken.size(); ++index) {
    for (const Move::Branch& branch : graph.branches(graph.moves()[index]))
      weights.push_back(times_taken[index] * branch.chance);
  }
  return weights;
}

void sum_damage_taken(const StateGraph& graph, std::span<const double> branch_weights, Sums& sums) {
  for (const Side side : both_sides) {
    double total = 0;
    for (const Move& move : graph.moves()) {
      std::size_t index = move.first_branch;
      for (const Move::Branch& branch : graph.branches(move))
        total += branch_weights[index++] * branch.damage[side];
    }
    sums.damage_taken[side].add(sums.endless > 0 ? Moments::endless : total);
  }
}

}  // namespace

void explore(StateGraph& graph, const Player* player, double room, Budget& budget, Forecast* forecast) {
  const double most_states = limits::states * room;
  const double most_edges = limits::steps_between_states * room;
  const double most_megabytes = limits::graph_megabytes * std::clamp(room / 2, 1.0, 2.0);
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (graph.is_over(node)) continue;
    if (forecast != nullptr) forecast->check(graph, node, budget);
    const std::size_t edges = graph.edge_count();
    if (const auto why = graph.expand(node)) throw Refusal(*why + ", so it has no exact answer");
    if (graph.size() > most_states) refuse("states", most_states);
    if (static_cast<double>(graph.edge_count()) > most_edges) refuse("steps between states", most_edges);
    const bool is_time_to_weigh = node % 64 == 0 || graph.successors(node).size() > 64;
    if (is_time_to_weigh && static_cast<double>((graph.bytes() + (player != nullptr ? player->bytes() : 0)) >>
                                                20) >= most_megabytes)
      refuse("megabytes of states", most_megabytes);
    budget.spend(
        static_cast<double>(100 + 10 * graph.successors(node).size() + 20 * (graph.edge_count() - edges)),
        too_large_to_solve);
  }
}

Evaluation solve_chain(const Chain& chain, const Settings& settings, Budget& budget, bool may_give_up) {
  const std::unique_ptr<Walker> walker = chain.walker();
  Player* const player = walker->player();
  StateGraph graph{*walker, [&](double work) { budget.spend(work, too_large_to_solve); }};
  graph.node_of(walker->start());
  const double room = settings.effort * (chain.method == Method::exact ? limits::room_for_choices : 1);
  if (chain.least_states > limits::states * room) refuse("states", limits::states * room);
  // It is in moments that sampled fights miss the most states. A volley has no states inside it.
  std::optional<Forecast> forecast;
  if (may_give_up && player != nullptr && chain.program && chain.program->drafts != 0 &&
      chain.program->volleys.empty())
    forecast.emplace(*player);
  explore(graph, player, room, budget, forecast ? &*forecast : nullptr);
  const Components components{graph};
  const std::vector<Flow> flows = flow_through(graph, components, budget);

  Evaluation evaluation{.binned = Binned::keeping_values(), .least_weight = 1e-250};
  Sums& sums = evaluation.sums;
  sums.counters.resize(chain.counters);
  const auto ticks_per_unit = static_cast<double>(chain.ticks_per_unit);
  std::vector<double> times_taken(graph.moves().size());
  for (NodeId node = 0; node < graph.size(); ++node) {
    const auto& [visits, ticks, attacker_attacks, defender_attacks] = flows[node];
    if (graph.is_over(node) || components.is_stalemate(node)) {
      const double chance = std::max(visits, least_chance);
      const Ending ending = walker->judge(graph.state(node));
      if (components.is_stalemate(node)) {
        sums.add_endless(chance);
      } else {
        sums.add_length(ending.outcome, ticks / chance / ticks_per_unit,
                        {attacker_attacks / chance, defender_attacks / chance}, chance);
      }
      sums.add_ending(ending, chance);
      if (settings.distributions) evaluation.binned.add_ending(ending, chance);
      if (!sums.counters.empty()) player->count_ending(graph.state(node), chance, sums.counters);
    } else {
      times_taken[graph.move_of(node)] += visits;
    }
  }
  sum_counters(graph, times_taken, sums);
  const std::vector<double> branch_weights = weigh_branches(graph, times_taken);
  sum_damage_taken(graph, branch_weights, sums);
  if (settings.distributions) {
    if (chain.has_one_blow_a_step) bin_damage(graph, branch_weights, evaluation.binned);
    evaluation.binned.duration = chain_durations(graph, components, ticks_per_unit, settings);
  }
  return evaluation;
}

}  // namespace battlecalc
