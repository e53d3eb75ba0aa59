#pragma once

#include <vector>

#include "framework/policy/combat/fight.hpp"

namespace battlecalc::combat {

/// What cannot matter to the rest of a fight, as far as its rules show. States that differ only so are one.
struct Symmetry {
  /// How far the units of one entry can be swapped.
  enum class Swaps {
    none,
    fallen,  ///< It matters how many have fallen, but not which.
    all,
  };

  explicit Symmetry(Fight& fight);

  detail::ClockUse clock;
  std::vector<Swaps> swaps;  ///< By entry.
  bool reads_leaders = true;
  bool reads_the_fallen = true;
};

}  // namespace battlecalc::combat
