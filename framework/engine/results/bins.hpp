#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "framework/chance/distribution.hpp"
#include "framework/model/chain.hpp"

namespace battlecalc {

/// Weights by value, in bounded memory. Each value has a bin to itself until there are too many; then
/// neighbours merge on a grid of powers of two, so the bins do not depend on the order of arrival.
/// The value 0 always has a bin to itself, since for health that is the fallen.
class SparseBins {
 public:
  static constexpr std::size_t max_bins = 4096;

  /// For an exact solver: once neighbours merge, it also keeps up to a million values as they come.
  static SparseBins keeping_values();

  void add(double value, double weight) { add({value, value, weight}); }
  void add(const Piece& piece);
  void merge(const SparseBins& other);
  const std::vector<Piece>& bins() const { return bins_; }
  /// Empty unless the bins have merged values, and those were all kept.
  const std::vector<Piece>& values() const { return values_; }

 private:
  double cell_of(double value) const;
  void coarsen(double scale);

  std::vector<Piece> bins_;
  double scale_ = 0x1p40;  ///< Cells to a unit.
  bool keeps_values_ = false;
  std::vector<Piece> values_;
};

/// SparseBins for values that are mostly small whole numbers, which are counted without a search.
class CountedBins {
 public:
  void add(double value) {
    const auto whole = static_cast<std::size_t>(static_cast<std::int64_t>(std::clamp(value, -1.0, 1e18)));
    if (whole < counts_.size() && static_cast<double>(whole) == value) {
      ++counts_[whole];
    } else {
      others_.add(value, 1);
    }
  }
  void add_to(SparseBins& bins) const;

 private:
  std::vector<double> counts_ = std::vector<double>(1024);
  SparseBins others_;
};

/// The distributions that an engine gathers, weighted as its Sums are.
struct Binned {
  SparseBins duration;
  PerSide<SparseBins> health_left;
  PerSide<SparseBins> losses;             ///< Only for chains; a race's follow from its health.
  PerSide<SparseBins> damage_per_attack;  ///< Only for chains; a race's strikes give it directly.
  std::vector<SparseBins> measures{};     ///< Only for chains; a race's follow from its outcomes.

  static Binned keeping_values();
  void add_ending(const Ending& ending, double weight);
  void merge(const Binned& other);
};

/// Equal bins of the damage that a standing unit has taken in a race. Bin 0 is none at all.
class WoundBins {
 public:
  /// `is_fine` asks for as many bins as a sampled percentile needs, and not as few as a chart does.
  WoundBins(double health, const Distribution& damage, bool is_fine);

  std::size_t size() const { return size_; }
  /// The bin of a total is `ceil(total * scale())`.
  double scale() const { return scale_; }
  /// Just above the greatest total in `bin`.
  double edge(std::size_t bin) const { return static_cast<double>(bin) / scale_; }

  /// Adds a weight for each bin to a distribution of health left.
  void add_to(SparseBins& health_left, std::span<const double> weights) const;

 private:
  double health_;
  bool whole_;
  double width_;
  double scale_;
  std::size_t size_;
};

}  // namespace battlecalc
