#pragma once

#include <span>
#include <string>
#include <string_view>

#include "framework/model/metrics.hpp"

namespace battlecalc {

/// A bound on a metric: `attacker_win>=90%`.
struct Target {
  MetricInfo metric;
  double bound;
  bool at_least;
  bool strict;

  /// How far `value` lies on the wanted side of the bound.
  double margin(double value) const { return at_least ? value - bound : bound - value; }
  bool met_by(double value) const;
  std::string text() const;
  /// "the attacker's win chance to be at least 90%".
  std::string words() const;
};

/// Throws BadInput.
Target read_target(std::span<const MetricInfo> known, std::string_view text);

}  // namespace battlecalc
