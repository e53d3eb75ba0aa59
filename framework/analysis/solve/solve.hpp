#pragma once

#include <optional>
#include <string>

#include "framework/config/load.hpp"
#include "framework/model/table.hpp"

namespace battlecalc {

struct SolveRequest {
  std::string path;     ///< `attacker.attack`.
  std::string target;   ///< `attacker_win>=90%`.
  std::string range{};  ///< `LOW..HIGH` or `LOW..HIGH:STEP`. When empty, all that the stat may be.
};

struct Solution {
  std::string path;
  std::string target;
  bool greatest = false;              ///< Less is better, so `value` is the greatest that reaches the target.
  std::optional<double> value{};      ///< Empty when nothing in range reaches it.
  std::optional<double> neighbour{};  ///< The next value beyond, which does not; empty at the range's end.
  /// Its title is the answer in a sentence. It has a row for the value, its neighbour and the scenario's
  /// own, or for the nearest miss: `case`, PATH, `meets_target`, then the metric's `figure_columns`.
  Table evidence{};
};

/// The least value that reaches the target, or the greatest where less is better. Throws Refusal if the
/// target is met only by losing, or there is no one such value.
Solution solve(const Fight& fight, const SolveRequest& request);

}  // namespace battlecalc
