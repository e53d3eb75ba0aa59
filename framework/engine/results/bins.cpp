#include "framework/engine/results/bins.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace battlecalc {
namespace {

void absorb(Piece& bin, const Piece& piece) {
  bin = {std::min(bin.low, piece.low), std::max(bin.high, piece.high), bin.chance + piece.chance};
}

}  // namespace

double SparseBins::cell_of(double value) const { return value == 0 ? -0.5 : std::floor(value * scale_); }

SparseBins SparseBins::keeping_values() {
  SparseBins bins;
  bins.keeps_values_ = true;
  return bins;
}

void SparseBins::add(const Piece& piece) {
  constexpr std::size_t most_values = 1 << 20;
  constexpr double too_rare_to_keep = 1e-19;
  if (!(piece.chance > 0)) return;
  if (values_.size() == most_values) {
    keeps_values_ = false;
    values_ = std::vector<Piece>{};
  }
  if (!values_.empty() && piece.chance > too_rare_to_keep) values_.push_back(piece);
  const double cell = cell_of(piece.low);
  auto place = bins_.end();
  if (!bins_.empty() && cell_of(bins_.back().low) >= cell) {
    const double least = cell == 0 ? std::numeric_limits<double>::min() : cell / scale_;
    place = std::ranges::lower_bound(bins_, piece.low == 0 ? 0 : least, {}, &Piece::low);
  }
  if (place != bins_.end() && cell_of(place->low) == cell) {
    absorb(*place, piece);
    return;
  }
  bins_.insert(place, piece);
  if (keeps_values_ && values_.empty() && bins_.size() > max_bins) values_ = bins_;
  while (bins_.size() > max_bins) coarsen(scale_ / 2);
}

void SparseBins::coarsen(double scale) {
  scale_ = scale;
  std::size_t kept = 0;
  for (const Piece& bin : bins_) {
    if (kept > 0 && cell_of(bins_[kept - 1].low) == cell_of(bin.low)) {
      absorb(bins_[kept - 1], bin);
    } else {
      bins_[kept++] = bin;
    }
  }
  bins_.resize(kept);
}

void SparseBins::merge(const SparseBins& other) {
  if (other.scale_ < scale_) coarsen(other.scale_);
  for (const Piece& bin : other.bins_) add(bin);
}

void CountedBins::add_to(SparseBins& bins) const {
  for (std::size_t value = 0; value < counts_.size(); ++value)
    bins.add(static_cast<double>(value), counts_[value]);
  bins.merge(others_);
}

Binned Binned::keeping_values() {
  const SparseBins empty = SparseBins::keeping_values();
  return {empty, {empty, empty}, {empty, empty}, {empty, empty}};
}

void Binned::add_ending(const Ending& ending, double weight) {
  for (const Side side : both_sides) {
    health_left[side].add(ending.health_left[side], weight);
    losses[side].add(ending.losses[side], weight);
  }
  measures.resize(std::max(measures.size(), ending.measures.size()), SparseBins::keeping_values());
  for (std::size_t i = 0; i < ending.measures.size(); ++i) {
    if (std::isfinite(ending.measures[i])) measures[i].add(ending.measures[i], weight);
  }
}

void Binned::merge(const Binned& other) {
  duration.merge(other.duration);
  measures.resize(std::max(measures.size(), other.measures.size()));
  for (std::size_t i = 0; i < other.measures.size(); ++i) measures[i].merge(other.measures[i]);
  for (const Side side : both_sides) {
    health_left[side].merge(other.health_left[side]);
    losses[side].merge(other.losses[side]);
    damage_per_attack[side].merge(other.damage_per_attack[side]);
  }
}

WoundBins::WoundBins(double health, const Distribution& damage, bool is_fine)
    : health_(health), whole_(damage.is_whole() && health == std::floor(health)) {
  const double most_whole_bins = is_fine ? 4000 : 1000;
  const double real_bins = is_fine ? 2000 : 40;
  width_ = whole_ ? std::ceil(health / most_whole_bins) : health / real_bins;
  // A hair under, so that a total on an edge stays in the lower bin whatever its rounding error.
  scale_ = (1 - 1e-13) / width_;
  size_ = 1 + static_cast<std::size_t>(whole_ ? std::ceil(health / width_) : real_bins);
}

void WoundBins::add_to(SparseBins& health_left, std::span<const double> weights) const {
  const double grain = whole_ ? 1 : 0;
  for (std::size_t bin = size_ - 1; bin > 0; --bin) {
    if (weights[bin] == 0) continue;
    const auto taken = static_cast<double>(bin);
    // The lowest real bin starts a little above 0, which belongs to the fallen.
    const double low = std::max(health_ - taken * width_, whole_ ? 1 : width_ * 1e-6);
    health_left.add({low, health_ - (taken - 1) * width_ - grain, weights[bin]});
  }
  health_left.add(health_, weights.front());
}

}  // namespace battlecalc
