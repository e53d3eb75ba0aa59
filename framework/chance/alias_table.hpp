#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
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

/// Draws one of any number of values in one go. Each chance is kept to within 2^-32.
template <std::regular Value>
class AliasTable {
  struct Column {
    std::uint32_t own_share;
    std::array<Value, 2> values;
  };

 public:
  /// All that a draw needs, to be kept where it is made. It is good for as long as its table, even if that
  /// moves.
  struct View {
    [[gnu::always_inline]] Value draw(Random& random) const {
      const std::uint64_t bits = random.bits() >> shift;
      const Column& column = columns[bits >> 32];
      // An index and not a branch, since the processor cannot predict a fair draw.
      return column.values[static_cast<std::uint32_t>(bits) >= column.own_share ? 1 : 0];
    }

    const Column* columns;
    int shift;
  };

  AliasTable() = default;
  AliasTable(std::span<const double> chances, const std::invocable<std::size_t> auto& value_at) {
    const auto value = [&](std::size_t at) {
      return static_cast<Value>(value_at(std::min(at, chances.size() - 1)));
    };
    for (const auto& [share, other] : alias_columns(chances)) {
      const auto own_share = static_cast<std::uint32_t>(std::clamp(share * 0x1p32, 0.0, 0x1p32 - 1));
      columns_.push_back({own_share, {value(columns_.size()), value(other)}});
    }
    shift_ = 32 - std::countr_zero(columns_.size());
  }

  View view() const { return {columns_.data(), shift_}; }
  [[gnu::always_inline]] Value draw(Random& random) const { return view().draw(random); }

 private:
  std::vector<Column> columns_;
  int shift_ = 0;
};

}  // namespace battlecalc
