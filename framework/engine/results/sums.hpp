#pragma once

#include <limits>
#include <vector>

#include "framework/model/chain.hpp"
#include "framework/model/side.hpp"

namespace battlecalc {

/// A weighted mean, and the squared deviations about it. Chan's update keeps both accurate when the
/// values are large and close together. An infinite value makes the mean undefined.
struct Moments {
  static constexpr double endless = std::numeric_limits<double>::infinity();

  double weight = 0;
  double mean = 0;
  double squares = 0;

  [[gnu::always_inline]] void merge(const Moments& other) {
    if (other.weight == 0) return;
    const double gap = other.mean - mean;
    const double share = other.weight / (weight + other.weight);
    squares += other.squares + gap * gap * weight * share;
    mean += gap * share;
    weight += other.weight;
  }
  [[gnu::always_inline]] void add(double value, double value_weight = 1) { merge({value_weight, value, 0}); }
};

/// What either engine learns of a fight. Weights are chances when solving, and counts when sampling.
struct Sums {
  struct Group {
    Moments duration;
    PerSide<Moments> attacks;
    PerSide<Moments> health_left;

    double weight() const { return duration.weight; }
  };

  PerOutcome<Group> by_outcome{};
  PerSide<Moments> damage_taken{};
  PerSide<Moments> losses{};
  PerSide<Moments> survival{};  ///< Only for a side that never falls: 1 where it would have stood anyway.
  Moments waves_cleared{};      ///< Only where there are several.
  std::vector<Moments> measures{};
  std::vector<double> counters{};  ///< A battle's, each times its weight.
  double endless = 0;  ///< The weight of the fights that can never end. They are among the unfinished.

  double weight() const;
  /// One of the groups' moments, over all outcomes.
  template <std::invocable<const Group&> Select>
  Moments overall(const Select& select) const {
    Moments all;
    for (const Group& group : by_outcome.values) all.merge(select(group));
    return all;
  }

  void add_length(Outcome outcome, double duration, PerSide<double> attacks, double weight);
  void add_endless(double weight);
  void add_ending(const Ending& ending, double weight);
  void merge(const Sums& other);
};

}  // namespace battlecalc
