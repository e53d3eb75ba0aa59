#include "framework/engine/sample/damage_source.hpp"

#include <bit>
#include <cmath>

namespace battlecalc {

DamageSource::DamageSource(const Distribution& damage) {
  const std::vector<Piece>& pieces = damage.pieces();
  if (pieces.size() > kernels::max_ramps) {
    build_alias_table(pieces);
    if (damage.is_discrete()) widths_.clear();
    return;
  }
  constexpr double never_drawn = 1e-30;
  double from = 0;
  for (const Piece& piece : pieces) {
    if (piece.chance < never_drawn) continue;
    ramps_.push_back({from, piece.low, (piece.high - piece.low) / piece.chance});
    from += piece.chance;
  }
}

// Vose's method: each column is filled from a piece with too little chance and one with too much.
void DamageSource::build_alias_table(const std::vector<Piece>& pieces) {
  const std::size_t size = std::bit_ceil(pieces.size());
  const int shift = table_.shift = kernels::bits_in_a_draw - std::countr_zero(size);
  std::vector<Piece> rest = pieces;
  rest.resize(size);
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t i = 0; i < size; ++i)
    ((rest[i].chance *= static_cast<double>(size)) < 1 ? light : heavy).push_back(i);

  table_.lifts.resize(size);
  lows_.resize(2 * size);
  widths_.resize(2 * size);
  const auto fill_cell = [&](std::size_t cell, const Piece& piece) {
    lows_[cell] = piece.low;
    widths_[cell] = piece.high - piece.low;
  };
  const auto fill = [&](std::size_t own, std::size_t other) {
    const auto share = static_cast<std::uint64_t>(std::ldexp(own == other ? 0 : rest[own].chance, shift));
    table_.lifts[own] = (static_cast<std::uint64_t>(own) << shift) + share;
    fill_cell(2 * own, rest[other]);
    fill_cell(2 * own + 1, rest[own]);
  };
  while (!light.empty() && !heavy.empty()) {
    const std::size_t giver = heavy.back();
    fill(light.back(), giver);
    rest[giver].chance -= 1 - rest[light.back()].chance;
    light.pop_back();
    if (rest[giver].chance < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
  for (const std::size_t full : light) fill(full, full);
  for (const std::size_t full : heavy) fill(full, full);
}

void DamageSource::seed(Random& random) {
  for (auto& word : generators_) {
    for (std::uint64_t& lane : word) lane = random.bits();
  }
  next = end;
}

void DamageSource::refill() {
  next = values_.data();
  end = next + values_.size();
  if (lows_.empty()) return kernels::draw_from_ramps(generators_, ramps_, values_);

  kernels::draw_bits(generators_, bits_);
  if (widths_.empty()) return kernels::look_up(table_, lows_, bits_, values_);

  static constexpr kernels::Ramp unit{0, 0, 1};
  kernels::draw_from_ramps(generators_, {&unit, 1}, values_);
  for (std::size_t i = 0; i < buffer_size; ++i) {
    const std::size_t cell = table_.cell_of(bits_[i]);
    values_[i] = lows_[cell] + widths_[cell] * values_[i];
  }
}

}  // namespace battlecalc
