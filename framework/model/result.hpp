#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/chance/distribution.hpp"
#include "framework/model/metrics.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc {

/// A distribution for reports. Where there are very many values, neighbours share a bin.
struct Histogram {
  std::string name;  ///< `duration`, `SIDE_damage_per_attack` or `SIDE_health_left`.
  std::vector<Piece> bins{};
  double omitted = 0;  ///< The chance that is in no bin: fights that never end, or a far tail.

  /// The least value that at least this share of the chance does not exceed, if the bins reach it.
  std::optional<double> quantile(double share) const;
};

struct Result {
  std::string ruleset{};
  Method method = Method::exact;  ///< The one that was used; never `automatic`.
  std::int64_t trials = 0;        ///< 0 when exact.
  std::uint64_t seed = 0;
  std::string duration_unit{};
  Metrics metrics{};
  /// For each outcome: `duration`, `SIDE_attacks` and `SIDE_health_left`, as means over its fights.
  PerOutcome<Metrics> by_outcome{};
  std::vector<Histogram> distributions{};
  std::vector<std::string> warnings{};

  const Histogram* distribution(std::string_view name) const;
};

/// One sampled fight, blow by blow.
struct FightLog {
  struct Entry {
    double time;  ///< In the `duration_unit`.
    std::optional<Side> actor;
    std::string words;       ///< Follows the actor's name, if there is an actor: "hits for 12".
    PerSide<double> health;  ///< After it.
  };

  std::string duration_unit{};
  std::vector<Entry> entries{};
  std::optional<Outcome> outcome{};  ///< Empty when the log stops short of a very long fight's end.
};

}  // namespace battlecalc
