#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "framework/chance/random.hpp"

namespace battlecalc {

/// One of the equally likely columns of Walker's alias method. It holds its own outcome and one other.
struct AliasColumn {
  double own_share;
  std::size_t other;
};

/// The columns for chances that sum to 1. Their number is a power of two.
std::vector<AliasColumn> alias_columns(std::span<const double> chances);

/// Picks among any number of outcomes with one draw.
class AliasTable {
 public:
  AliasTable() = default;
  explicit AliasTable(std::span<const double> chances);

  std::size_t pick(Random& random) const {
    const std::uint64_t bits = random.bits() >> 1;
    const auto column = static_cast<std::size_t>(bits >> shift_);
    const Cell& cell = cells_[column];
    // A mask and not a branch, since the processor cannot predict a fair draw.
    const auto is_own = static_cast<std::size_t>(0) - static_cast<std::size_t>(bits < cell.own_below);
    return (column & is_own) | (cell.other & ~is_own);
  }

 private:
  struct Cell {
    std::uint64_t own_below;
    std::size_t other;
  };

  std::vector<Cell> cells_;
  int shift_ = 0;
};

}  // namespace battlecalc
