#pragma once

#include <string>
#include <vector>

#include "framework/engine/results/bins.hpp"
#include "framework/engine/results/sums.hpp"
#include "framework/model/battle.hpp"
#include "framework/model/result.hpp"

namespace battlecalc {

/// What an engine hands back.
struct Evaluation {
  Method method = Method::exact;
  Sums sums{};
  /// When sampled: the sums of separate groups of fights, which together make `sums`.
  std::vector<Sums> groups{};
  Binned binned{};
  PerSide<ChancesUpTo> health_in_full{};  ///< Of a race that was solved, whose bins are few.
  /// Means over an outcome with less weight than this are lost in rounding error, and so undefined.
  double least_weight = 0;
  PerSide<Metric> attacks_to_kill{};
  PerSide<Metric> time_to_kill{};
  std::vector<Metric> percentiles{};
};

/// Turns sums of one battle into the standard metrics, and the chain's own.
class MetricMaker {
 public:
  MetricMaker(const Battle& battle, const Evaluation& evaluation);
  Metrics operator()(const Sums& sums) const;
  PerOutcome<Metrics> by_outcome() const;

  bool is_of_a_race() const { return race_ != nullptr; }

 private:
  Metric mean_of(const Moments& moments) const;
  Metric measure_of(const Sums& sums, std::size_t index) const;
  Metric chance_of(double weight, double total) const;

  const Evaluation& evaluation_;
  PerSide<Metric> damage_per_attack_;
  PerSide<Metric> hit_chance_;
  PerSide<Metric> crit_chance_;
  std::vector<std::string> measures_;
  const Race* race_;
};

/// The 95% Wilson interval of a chance that was seen in this share of `trials`.
Interval wilson_interval(double share, double trials);

/// How many standard errors a 95% interval reaches either way.
inline constexpr double errors_in_95_percent = 1.959963984540054;

}  // namespace battlecalc
