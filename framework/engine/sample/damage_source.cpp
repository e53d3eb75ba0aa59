#include "battlecalc/engine/sample/damage_source.hpp"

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
  shift_ = 64 - std::countr_zero(size);
  std::vector<Piece> rest = pieces;
  rest.resize(size);
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t i = 0; i < size; ++i)
    ((rest[i].chance *= static_cast<double>(size)) < 1 ? light : heavy).push_back(i);

  columns_.resize(size);
  widths_.resize(size);
  const auto fill = [&](std::size_t own, std::size_t other) {
    const auto share = static_cast<std::uint64_t>(std::ldexp(own == other ? 0 : rest[own].chance, shift_));
    columns_[own] = {(static_cast<std::uint64_t>(own) << shift_) + share, {rest[own].low, rest[other].low}};
    widths_[own] = {rest[own].high - rest[own].low, rest[other].high - rest[other].low};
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
  if (columns_.empty()) return kernels::draw_from_ramps(generators_, ramps_, values_);

  kernels::draw_bits(generators_, bits_);
  const Column* columns = columns_.data();
  const int shift = shift_;
  if (widths_.empty()) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < buffer_size; ++i) {
      const Column& column = columns[bits_[i] >> shift];
      values_[i] = column.lows[static_cast<std::size_t>(bits_[i] >= column.cut)];
    }
    return;
  }
  static constexpr kernels::Ramp unit{0, 0, 1};
  kernels::draw_from_ramps(generators_, {&unit, 1}, values_);
  for (std::size_t i = 0; i < buffer_size; ++i) {
    const std::size_t index = bits_[i] >> shift;
    const auto which = static_cast<std::size_t>(bits_[i] >= columns[index].cut);
    values_[i] = columns[index].lows[which] + widths_[index][which] * values_[i];
  }
}

}  // namespace battlecalc
