#include "framework/engine/results/sums.hpp"

#include <algorithm>

namespace battlecalc {

double Sums::weight() const {
  double total = 0;
  for (const Group& group : by_outcome.values) total += group.weight();
  return total;
}

void Sums::add_length(Outcome outcome, double duration, PerSide<double> attacks, double weight) {
  Group& group = by_outcome[outcome];
  group.duration.add(duration, weight);
  for (const Side side : both_sides) group.attacks[side].add(attacks[side], weight);
}

void Sums::add_endless(double weight) {
  endless += weight;
  add_length(Outcome::unfinished, Moments::endless, {Moments::endless, Moments::endless}, weight);
}

void Sums::add_ending(const Ending& ending, double weight) {
  for (const Side side : both_sides) {
    by_outcome[ending.outcome].health_left[side].add(ending.health_left[side], weight);
    losses[side].add(ending.losses[side], weight);
  }
  if (ending.waves_cleared) waves_cleared.add(*ending.waves_cleared, weight);
  measures.resize(std::max(measures.size(), ending.measures.size()));
  for (std::size_t i = 0; i < ending.measures.size(); ++i) measures[i].add(ending.measures[i], weight);
}

void Sums::merge(const Sums& other) {
  for (const Outcome outcome : all_outcomes) {
    Group& group = by_outcome[outcome];
    group.duration.merge(other.by_outcome[outcome].duration);
    for (const Side side : both_sides) {
      group.attacks[side].merge(other.by_outcome[outcome].attacks[side]);
      group.health_left[side].merge(other.by_outcome[outcome].health_left[side]);
    }
  }
  for (const Side side : both_sides) {
    damage_taken[side].merge(other.damage_taken[side]);
    losses[side].merge(other.losses[side]);
    survival[side].merge(other.survival[side]);
  }
  measures.resize(std::max(measures.size(), other.measures.size()));
  for (std::size_t i = 0; i < other.measures.size(); ++i) measures[i].merge(other.measures[i]);
  waves_cleared.merge(other.waves_cleared);
  counters.resize(std::max(counters.size(), other.counters.size()));
  for (std::size_t i = 0; i < other.counters.size(); ++i) counters[i] += other.counters[i];
  endless += other.endless;
}

}  // namespace battlecalc
