#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "framework/analysis/common/range.hpp"

namespace battlecalc {

/// The values among which `solve` looks, and which of them it tries first.
struct SearchRange {
  Range values;
  std::vector<std::int64_t> grid;  ///< Places in `values`, ascending.
  std::int64_t far;                ///< Past this place, a fight is worth trying only if it is cheap.
  std::int64_t near;               ///< Up to this place, the grid is at its closest.

  /// Ascending: `from`, `to` and the roundest values in between, of which there are about `most` at most.
  std::vector<std::int64_t> round_places(std::int64_t from, std::int64_t to, double most) const;
};

/// From `LOW..HIGH[:STEP]` or, when that is empty, all that the field may be, with the points closest
/// around the scenario's `own` value. Real numbers go in steps of their sixth figure. Throws BadInput.
SearchRange search_range(const StatPath& path, double own, std::string_view text);

}  // namespace battlecalc
