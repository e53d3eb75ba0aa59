#pragma once

#include <vector>

#include "framework/battle/program/program.hpp"

namespace battlecalc::battle {

/// What cannot matter to the rest of a fight, as far as its program shows. States that differ only so are
/// one.
struct Symmetry {
  /// How far the units of one entry can be swapped.
  enum class Swaps {
    none,
    fallen,  ///< It matters how many have fallen, but not which.
    all,
  };

  explicit Symmetry(const Program& program);

  Reads reads;               ///< Of the whole program.
  std::vector<Swaps> swaps;  ///< By entry.
};

}  // namespace battlecalc::battle
