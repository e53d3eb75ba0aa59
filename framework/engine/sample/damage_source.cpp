#include "framework/engine/sample/damage_source.hpp"

#include <bit>
#include <cmath>

#include "framework/chance/alias_table.hpp"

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

void DamageSource::build_alias_table(const std::vector<Piece>& pieces) {
  std::vector<double> chances;
  chances.reserve(pieces.size());
  for (const Piece& piece : pieces) chances.push_back(piece.chance);
  const std::vector<AliasColumn> columns = alias_columns(chances);
  const int shift = table_.shift = kernels::bits_in_a_draw - std::countr_zero(columns.size());
  for (std::size_t own = 0; own < columns.size(); ++own) {
    const auto share = static_cast<std::uint64_t>(std::ldexp(columns[own].own_share, shift));
    table_.lifts.push_back((static_cast<std::uint64_t>(own) << shift) + share);
    for (const std::size_t index : {columns[own].other, own}) {
      const Piece piece = index < pieces.size() ? pieces[index] : Piece{};
      lows_.push_back(piece.low);
      widths_.push_back(piece.high - piece.low);
    }
  }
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
