#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "framework/chance/distribution.hpp"
#include "framework/chance/random.hpp"
#include "framework/engine/race/kernels.hpp"

namespace battlecalc {

/// Draws one side's damage: by comparisons when it has a few pieces, and otherwise from an alias table.
class DamageSource final : public kernels::DamageRows {
 public:
  explicit DamageSource(const Distribution& damage);

  void seed(Random& random);
  void refill() override;

 private:
  void build_alias_table(const std::vector<Piece>& pieces);

  static constexpr std::size_t buffer_size = 32 * kernels::lanes;

  std::vector<kernels::Ramp> ramps_;
  kernels::AliasTable table_;
  std::vector<double> lows_;    ///< Of each cell's piece.
  std::vector<double> widths_;  ///< Empty when every piece is a point.
  kernels::LaneGenerators generators_{};
  alignas(64) std::array<std::uint64_t, buffer_size> bits_{};
  alignas(64) std::array<double, buffer_size> values_{};
};

}  // namespace battlecalc
