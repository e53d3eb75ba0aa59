#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "battlecalc/chance/distribution.hpp"
#include "battlecalc/engine/kernels.hpp"
#include "battlecalc/engine/sample/random.hpp"

namespace battlecalc {

/// Draws one side's damage: by comparisons when it has a few pieces, and otherwise from an alias table.
class DamageSource final : public kernels::DamageRows {
 public:
  explicit DamageSource(const Distribution& damage);

  void seed(Random& random);
  void refill() override;

 private:
  /// One of a power of two of equally likely columns, chosen by a draw's top bits.
  struct Column {
    std::uint64_t cut;  ///< Draws from here on take the second value.
    std::array<double, 2> lows;
  };

  void build_alias_table(const std::vector<Piece>& pieces);

  static constexpr std::size_t buffer_size = 32 * kernels::lanes;

  std::vector<kernels::Ramp> ramps_;
  std::vector<Column> columns_;
  std::vector<std::array<double, 2>> widths_;  ///< Empty when every piece is a point.
  int shift_ = 0;
  kernels::LaneGenerators generators_{};
  alignas(64) std::array<std::uint64_t, buffer_size> bits_{};
  alignas(64) std::array<double, buffer_size> values_{};
};

}  // namespace battlecalc
