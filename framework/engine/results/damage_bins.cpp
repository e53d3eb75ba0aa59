#include "framework/engine/results/damage_bins.hpp"

namespace battlecalc {

void bin_damage(PerSide<double> attacks, PerSide<double> damage_taken, double weight, Binned& binned) {
  for (const Side side : both_sides) {
    if (attacks[side] > 0) {
      binned.damage_per_attack[side].add(damage_taken[opponent(side)] / attacks[side],
                                         weight * attacks[side]);
    }
  }
}

void bin_damage(const StateGraph& graph, std::span<const double> branch_weights, Binned& binned) {
  for (const Move& move : graph.moves()) {
    std::size_t index = move.first_branch;
    for (const Move::Branch& branch : graph.branches(move)) {
      bin_damage(move.attacks, branch.damage, branch_weights[index++], binned);
    }
  }
}

}  // namespace battlecalc
