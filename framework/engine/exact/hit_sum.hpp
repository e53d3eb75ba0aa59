#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "framework/engine/budget.hpp"
#include "framework/engine/race/prepared_race.hpp"
#include "framework/model/metrics.hpp"

namespace battlecalc {

/// Where a total stands against a limit. Both chances are kept, since a small one is lost in `1 - other`.
struct Split {
  double below = 0;
  double reached = 0;
  double shortfall = 0;  ///< The mean of `max(0, limit - total)`.

  void add(const Split& other, double weight) {
    below += weight * other.below;
    reached += weight * other.reached;
    shortfall += weight * other.shortfall;
  }
};

/// The damage of the attacks that deal any.
struct Hits {
  explicit Hits(const Distribution& attack);

  /// The total of this many hits lies within, but for a negligible chance (Bernstein's and Hoeffding's
  /// bounds).
  Interval reach(std::int64_t count) const;

  Distribution damage;
  double chance;       ///< That an attack is such a hit.
  double miss_chance;  ///< The rest, with its own digits.
  double mean;
  double variance;
  double min;
  double max;
};

/// The total of some number of hits. The numbers asked for never decrease.
class HitSum {
 public:
  virtual ~HitSum() = default;
  /// Against the offence's lethal total.
  virtual Split split(std::int64_t hits) = 0;
  /// Adds `weight` times the chance of each of the offence's wound bins.
  virtual void add_wounds(std::int64_t hits, double weight, std::span<double> bins) = 0;
  /// Adds `weight` times the chance that the total is below each of `limits`, none of which is above lethal.
  virtual void add_below(std::int64_t hits, double weight, std::span<const double> limits,
                         std::span<double> chances) = 0;
  /// The absolute error of a small chance.
  virtual double noise() const = 0;
};

/// For damage values that are evenly spaced, as whole numbers are; null for any other.
std::unique_ptr<HitSum> make_lattice_sum(const Hits& hits, const Offence& offence, Budget& budget);

/// For any mixture of points and ranges.
std::unique_ptr<HitSum> make_mixture_sum(const Hits& hits, const Offence& offence, Budget& budget);

/// The same, sharing its splits with this thread's earlier sums of the same damage and health.
/// They must be asked for in a run, from the first hit that can kill.
std::unique_ptr<HitSum> make_remembered_sum(const Hits& hits, const Offence& offence, Budget& budget);

inline constexpr std::string_view too_varied = "the damage is so varied, and the health so high,";

}  // namespace battlecalc
