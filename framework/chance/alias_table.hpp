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

  [[gnu::always_inline]] std::size_t pick(Random& random) const {
    const std::uint64_t bits = random.bits() >> 1;
    const auto column = static_cast<std::size_t>(bits >> shift_);
    const std::uint64_t cell = cells_[column];
    const std::uint64_t low_bits = (std::uint64_t{1} << shift_) - 1;
    // A mask and not a branch, since the processor cannot predict a fair draw.
    const auto is_own =
        static_cast<std::size_t>(0) - static_cast<std::size_t>((bits & low_bits) < (cell & low_bits));
    return (column & is_own) | (static_cast<std::size_t>(cell >> shift_) & ~is_own);
  }

 private:
  std::vector<std::uint64_t> cells_;  ///< A column's other outcome, and in the low bits its own share.
  int shift_ = 0;
};

}  // namespace battlecalc
