#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace battlecalc {

enum class Method { automatic, exact, simulate };

constexpr std::string_view name_of(Method method) {
  if (method == Method::automatic) return "auto";
  return method == Method::exact ? "exact" : "simulate";
}

/// How to work a fight out.
struct Settings {
  static constexpr std::int64_t max_trials = 100'000'000'000;

  Method method = Method::automatic;
  std::int64_t trials = 20'000;
  std::uint64_t seed = 1;
  int threads = 0;  ///< 0 is every core.
  /// In place of `trials`, sample until the 95% interval of each outcome's chance is within this
  /// much either way, and that of the mean duration within this share of itself.
  std::optional<double> target_error{};
  bool distributions = true;  ///< Turn off to save time when only the metrics matter.
  double effort = 1;          ///< Scales the exact solver's limits on work and states.

  /// Asked often, from any thread. Once it is true, the work throws Interrupted.
  std::function<bool()> should_stop{};
  /// Told the share of the sampling that is done, on the calling thread.
  std::function<void(double)> on_progress{};

  /// The metrics that the caller will read, or empty for the usual ones. A percentile, such as
  /// `duration_p90`, is worked out only when it is named here. One that needs a fight of its own is left out
  /// when others are.
  std::vector<std::string> metrics{};
  /// How many fights the caller will work out, which share the time that `automatic` may lose on attempts at
  /// an exact answer.
  std::int64_t fights = 1;
};

}  // namespace battlecalc
