#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/chance/distribution.hpp"
#include "framework/model/metrics.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc {

/// For each of some values, the chance of being at or under it.
using ChancesUpTo = std::function<std::vector<double>(std::span<const double>)>;

/// A distribution for reports. Where there are very many values, neighbours share a bin.
struct Histogram {
  std::string name;  ///< That of its metric.
  std::vector<Piece> bins{};
  double omitted = 0;  ///< The chance that is in no bin: fights that never end, or a far tail.
  /// What the bins stand for. Without it, a bin's values are taken to be spread evenly.
  ChancesUpTo in_full{};
  bool is_whole = false;  ///< Every value is a whole number.

  std::vector<double> chances_up_to(std::span<const double> values) const;
  /// The least value that at least this share of the chance does not exceed, if the bins reach it.
  std::optional<double> quantile(double share) const;
};

/// For each of some bins in rising order, the chance of it or a later one. `beyond` is past them all.
std::vector<double> chances_of_at_least(std::span<const Piece> bins, double beyond);

/// The distribution of a fight that is as likely to be either of two.
Histogram even_mixture(const Histogram& one, const Histogram& other);

/// How one entry of the scenario fares. Each figure is a mean, of the total over the entry's units.
struct UnitResult {
  struct Action {
    std::string name;
    double taken;
  };

  std::string name{};
  int count = 1;
  double survivors = 0;
  double health_left = 0;
  double damage_dealt = 0;
  std::vector<Action> actions{};  ///< The plain attack is `attack`.
  /// The metrics that the ruleset gives for each unit.
  std::vector<std::pair<std::string, double>> measures{};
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
  /// One for each entry of the scenario. Empty for a ruleset that has a `battle` of its own.
  PerSide<std::vector<UnitResult>> units{};
  std::vector<std::string> first_warnings{};  ///< Those of `warnings` that belong beside the answer.

  const Histogram* distribution(std::string_view name) const;
};

/// What shows of a unit at some moment, besides its health.
struct Standing {
  bool is_benched = false;
  std::vector<std::pair<std::string, std::string>> statuses{};  ///< Each name, and its value in words.

  bool operator==(const Standing&) const = default;
};

/// One sampled fight, blow by blow.
struct FightLog {
  struct Entry {
    double time;  ///< In the `duration_unit`.
    std::optional<Side> actor;
    std::string words;       ///< Follows the actor's name, if there is an actor: "hits for 12".
    PerSide<double> health;  ///< After it.
    /// In a battle: the actor's place in `units`, and the health of each of them after it.
    std::optional<std::size_t> unit{};
    std::vector<double> unit_health{};
  };

  struct Fighter {
    std::string name;  ///< With its number, where an entry has several units: "Goblin 2".
    Side side;
    double health;          ///< At the start, or as it is summoned.
    std::size_t joins = 0;  ///< If it is summoned, the entry that tells of that, from 1.
  };

  /// How a unit stands once `step` entries have been told. In a duel, `unit` is its side.
  struct Change {
    std::size_t step;
    std::size_t unit;
    Standing standing;
  };

  std::string duration_unit{};
  std::vector<Entry> entries{};
  std::optional<Outcome> outcome{};  ///< Empty when the log stops short of a very long fight's end.
  std::vector<Fighter> units{};      ///< In listed order. Empty for a duel.
  std::vector<Change> changes{};
};

}  // namespace battlecalc
