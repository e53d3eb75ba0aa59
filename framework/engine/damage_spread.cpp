#include "framework/engine/damage_spread.hpp"

namespace battlecalc {

void spread_damage(PerSide<double> attacks, PerSide<double> damage_taken, double weight, Spreads& spreads) {
  for (const Side side : both_sides) {
    if (attacks[side] > 0) {
      spreads.damage_per_attack[side].add(damage_taken[opponent(side)] / attacks[side],
                                          weight * attacks[side]);
    }
  }
}

void spread_damage(const StateGraph& graph, std::span<const double> branch_weights, Spreads& spreads) {
  for (const Move& move : graph.moves()) {
    std::size_t index = move.first_branch;
    for (const Move::Branch& branch : graph.branches(move)) {
      spread_damage(move.attacks, branch.damage, branch_weights[index++], spreads);
    }
  }
}

}  // namespace battlecalc
