#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "framework/engine/exact/hit_sum.hpp"
#include "framework/engine/exact/window.hpp"
#include "framework/model/result.hpp"

namespace battlecalc {

inline constexpr std::string_view too_long = "the fight is so long";

/// How the target fares after each number of hits, worked out only as far as it is asked.
/// Misses are left out, since they only stretch the curve by a binomial count.
class KillCurve {
 public:
  /// Counts of hits stop here, well inside what a double holds exactly.
  static constexpr std::int64_t most_hits = 1'000'000'000'000'000;

  struct Point {
    double standing;
    double killed_here;  ///< The chance that exactly this hit kills.
    double health;       ///< The mean health left, with 0 for the fallen.
  };

  /// The offence must hurt.
  KillCurve(const Offence& offence, Budget& budget);
  KillCurve(const KillCurve&) = delete;

  const Hits& hits() const { return hits_; }
  /// Fewer hits than the first cannot kill, and the last always has, but for a negligible chance.
  std::int64_t first() const { return first_; }
  std::int64_t last() const { return last_; }
  double noise() const { return sum_ ? sum_->noise() : negligible; }

  Point at(std::int64_t count) {
    if (count < first_) return {1, 0, offence_.health - static_cast<double>(count) * hits_.mean};
    while (count - first_ >= std::ssize(points_) && first_ + std::ssize(points_) <= last_) extend();
    return count > last_ ? Point{} : points_[static_cast<std::size_t>(count - first_)];
  }

  /// The mean attacks to kill, misses included.
  double mean_attacks();

  /// The chance of each wound bin, given these weights for the number of hits taken.
  std::vector<double> wounds(const Window& weights) const;
  /// The same for having taken less than each of `limits`.
  std::vector<double> wounds_below(const Window& weights, std::span<const double> limits) const;

 private:
  std::unique_ptr<HitSum> make_sum() const;
  void extend();

  const Offence& offence_;
  Budget& budget_;
  Hits hits_;
  std::int64_t first_;
  std::int64_t last_;
  std::unique_ptr<HitSum> sum_;
  std::vector<Point> points_;
  Split latest_{1, 0, 0};
};

/// The distribution of the target's health, to be worked out when it is asked for. `weights` are for the hits
/// that it has taken where it stands, and `untouched` is the chance of a fight in which nothing happens.
ChancesUpTo health_left_in_full(Offence offence, Window weights, double untouched);

}  // namespace battlecalc
