#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "framework/config/scenario/stat_path.hpp"

namespace battlecalc {

/// Evenly spaced decimals. They are counted in whole units of their last place, so each is the very
/// double that its digits would be read as: the third of `0.1..0.3:0.1` is 0.3, not 0.30000000000000004.
class Range {
 public:
  /// From `first` towards `last`, either way. Throws BadInput if that needs over 15 digits.
  Range(double first, double last, double step);

  std::int64_t size() const { return size_; }
  double operator[](std::int64_t index) const { return static_cast<double>(first_ + index * step_) / scale_; }
  std::int64_t nearest(double value) const;

 private:
  double scale_;
  std::int64_t first_;
  std::int64_t step_;
  std::int64_t size_;
};

/// A range as it was typed.
struct RangeText {
  double first;
  double last;
  std::optional<double> step{};  ///< Above 0.
};

/// One point of a numeric field: 1, or 1% of a fraction.
double one_point(const Field& field);

/// The path's field, but that a `let` which was written as a whole number need not stay one.
Field with_any_step(const StatPath& path);

/// All that a numeric field may be.
struct Bounds {
  double low;
  double high;
  bool open;  ///< `low` itself is refused.

  bool contain(double value) const { return (open ? value > low : value >= low) && value <= high; }
};

Bounds bounds_of(const Field& field);

/// Reads `FIRST..LAST` or `FIRST..LAST:STEP`. Throws BadInput.
RangeText read_range(const Field& field, std::string_view text);

}  // namespace battlecalc
