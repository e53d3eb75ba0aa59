#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "framework/chance/probability.hpp"

namespace battlecalc {

/// Chance spread evenly from `low` to `high`, or all at one point when they are equal.
struct Piece {
  double low;
  double high;
  double chance;

  bool is_point() const { return low == high; }
  bool operator==(const Piece&) const = default;
};

/// The chances of a number: a mixture of points and uniform ranges, which may overlap.
/// Operations throw Refusal past `max_pieces`, and BadInput for a value that is not finite.
class Distribution {
 public:
  static constexpr std::size_t max_pieces = 1'000'000;

  /// Always `value`.
  explicit Distribution(double value = 0);
  /// Sorts the pieces, merges equal ones and scales their chances to sum to 1.
  explicit Distribution(std::vector<Piece> pieces);

  static Distribution uniform(double low, double high);
  static Distribution uniform_whole(std::int64_t low, std::int64_t high);
  static Distribution mixture(std::span<const Weighted<Distribution>> parts);

  const std::vector<Piece>& pieces() const { return pieces_; }
  bool is_discrete() const;
  bool is_whole() const;
  double min() const;
  double max() const;
  double mean() const;
  double variance() const;
  /// The chance of a value strictly below `limit`.
  double chance_below(double limit) const;
  /// The value that a uniform draw from [0, 1) picks.
  double pick(double draw) const;

  /// `value * factor + offset`.
  Distribution scaled(double factor, double offset = 0) const;
  Distribution clamped(double low, double high) const;
  Distribution floored() const;

  bool operator==(const Distribution&) const = default;

 private:
  std::vector<Piece> pieces_;
};

/// The sum of independent values. At least one of the two must be discrete.
Distribution operator+(const Distribution& left, const Distribution& right);

/// The whole number that `value` misses only by rounding error, or else `value`.
double snap_to_whole(double value);

/// The floor of the number that `value` stands for: `true_floor(0.29 * 100)` is 29.
double true_floor(double value);

}  // namespace battlecalc
