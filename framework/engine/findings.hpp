#pragma once

#include <string>
#include <vector>

#include "framework/engine/binning.hpp"
#include "framework/engine/tally.hpp"
#include "framework/model/battle.hpp"
#include "framework/model/result.hpp"

namespace battlecalc {

/// What an engine hands back.
struct Findings {
  Method method = Method::exact;
  Tally tally{};
  /// When sampled: the tallies of separate groups of fights, which together make `tally`.
  std::vector<Tally> groups{};
  Spreads spreads{};
  /// Means over an outcome with less weight than this are lost in rounding error, and so undefined.
  double least_weight = 0;
  PerSide<Metric> attacks_to_kill{};
};

/// Turns tallies of one battle into the standard metrics, and the chain's own.
class MetricMaker {
 public:
  MetricMaker(const Battle& battle, const Findings& findings);
  Metrics operator()(const Tally& tally) const;
  PerOutcome<Metrics> by_outcome() const;

 private:
  Metric mean_of(const Moments& moments) const;
  Metric chance_of(double weight, double total) const;

  const Findings& findings_;
  PerSide<Metric> damage_per_attack_;
  PerSide<Metric> hit_chance_;
  PerSide<Metric> crit_chance_;
  std::vector<std::string> measures_;
};

/// The 95% Wilson interval of a chance that was seen in this share of `trials`.
Interval wilson_interval(double share, double trials);

/// How many standard errors a 95% interval reaches either way.
inline constexpr double errors_in_95_percent = 1.959963984540054;

std::vector<Histogram> make_histograms(const Battle& battle, const Findings& findings);

}  // namespace battlecalc
