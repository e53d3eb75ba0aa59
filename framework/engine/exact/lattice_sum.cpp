#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include <optional>
#include <utility>

#include "framework/engine/exact/convolution.hpp"
#include "framework/engine/exact/hit_sum.hpp"

namespace battlecalc {
namespace {

/// The widest spacing on which all the values lie, counted from the least.
std::optional<double> spacing_of(const Hits& hits) {
  const double span = hits.max - hits.min;
  const double tolerance = hits.damage.is_whole() ? 0.5 : 1e-10 * hits.max;
  if (span <= tolerance) return std::nullopt;
  double spacing = span;
  for (const Piece& piece : hits.damage.pieces()) {
    for (double rest = piece.low - hits.min; rest > tolerance;) {
      spacing = std::exchange(rest, std::abs(std::remainder(spacing, rest)));
    }
    spacing = span / std::rint(span / spacing);
  }
  const bool all_fit = std::ranges::all_of(hits.damage.pieces(), [&](const Piece& piece) {
    return std::abs(std::remainder(piece.low - hits.min, spacing)) <= tolerance / 100;
  });
  return all_fit ? std::optional{spacing} : std::nullopt;
}

Eigen::Map<const Eigen::ArrayXd> as_array(std::span<const double> cells) {
  return {cells.data(), std::ssize(cells)};
}

/// Cell `k` of the window holds the chance that `n` hits total `n * min + k * spacing`, short of lethal.
class LatticeSum final : public HitSum {
 public:
  LatticeSum(const Hits& hits, const Offence& offence, double spacing, Budget& budget)
      : hits_(hits), offence_(offence), spacing_(spacing), budget_(budget), one_more_(one_hit(), budget) {}

  Split split(std::int64_t hits) override {
    advance_to(hits);
    const auto cells = as_array(total_.chances);
    const Eigen::Index size = cells.size();
    // Measured from the last cell, so that no term is negative.
    const double below_last = (cells * Eigen::ArrayXd::NullaryExpr(size, [size](Eigen::Index cell) {
                                 return static_cast<double>(size - 1 - cell);
                               })).sum();
    const double below = cells.sum();
    return {below, reached_, below * (offence_.lethal - value_of(total_.end() - 1)) + below_last * spacing_};
  }

  void add_wounds(std::int64_t hits, double weight, std::span<double> bins) override {
    advance_to(hits);
    budget_.spend(3 * static_cast<double>(total_.chances.size()), too_varied);
    std::int64_t cell = total_.first;
    for (const double chance : total_.chances) {
      bins[static_cast<std::size_t>(std::ceil(value_of(cell++) * offence_.wounds.scale()))] +=
          weight * chance;
    }
  }

  void add_below(std::int64_t hits, double weight, std::span<const double> limits,
                 std::span<double> chances) override {
    advance_to(hits);
    for (std::size_t i = 0; i < limits.size(); ++i)
      chances[i] += weight * as_array(std::span{total_.chances}.first(cells_below(limits[i]))).sum();
  }

  double noise() const override { return used_fft_ || one_more_.used_fft() ? 1e-15 : negligible; }

 private:
  Window one_hit() const {
    const auto cell_of = [&](double value) {
      return static_cast<std::size_t>(std::rint((value - hits_.min) / spacing_));
    };
    Window window{0, std::vector<double>(cell_of(hits_.max) + 1)};
    for (const Piece& piece : hits_.damage.pieces()) window.chances[cell_of(piece.low)] += piece.chance;
    return window;
  }

  double value_of(std::int64_t cell) const {
    return static_cast<double>(count_) * hits_.min + static_cast<double>(cell) * spacing_;
  }

  void advance_to(std::int64_t hits) {
    constexpr std::int64_t worth_squaring = 64;
    if (hits - count_ >= worth_squaring) {
      foresee_the_rest(hits);
      add_by_squaring(hits - count_);
      drop_lethal();
    }
    while (count_ < hits) {
      one_more_.add_to(total_);
      ++count_;
      drop_lethal();
    }
  }

  /// A leap lands at the first hit that may kill, or earlier. Each one after that is a step.
  void foresee_the_rest(std::int64_t hits) const {
    const Interval reach = hits_.reach(hits);
    const double steps = (reach.high - reach.low) / hits_.mean;
    budget_.foresee(steps * one_more_.cost((reach.high - reach.low) / spacing_) / 4, too_varied);
  }

  void add_by_squaring(std::int64_t hits) {
    count_ += hits;
    for (Window group = one_hit(); hits > 0; hits /= 2) {
      Convolver adder{group, budget_};
      if (hits % 2 == 1) adder.add_to(total_);
      if (hits > 1) adder.add_to(group);
      used_fft_ = used_fft_ || adder.used_fft();
      // Squaring would double any error in the sum.
      const double sum = as_array(group.chances).sum();
      for (double& chance : group.chances) chance /= sum;
    }
  }

  std::size_t cells_below(double limit) const {
    const double cells = std::ceil((limit - value_of(total_.first)) / spacing_);
    return static_cast<std::size_t>(std::clamp(cells, 0.0, static_cast<double>(total_.chances.size())));
  }

  void drop_lethal() {
    const std::size_t kept = cells_below(offence_.lethal);
    reached_ += as_array(std::span{total_.chances}.subspan(kept)).sum();
    total_.chances.resize(kept);
  }

  const Hits& hits_;
  const Offence& offence_;
  double spacing_;
  Budget& budget_;
  Convolver one_more_;
  Window total_;
  std::int64_t count_ = 0;
  double reached_ = 0;
  bool used_fft_ = false;
};

}  // namespace

std::unique_ptr<HitSum> make_lattice_sum(const Hits& hits, const Offence& offence, Budget& budget) {
  if (!hits.damage.is_discrete()) return nullptr;
  const auto spacing = spacing_of(hits);
  // A few values far apart are quicker to count by their combinations.
  const double most_cells = hits.damage.pieces().size() <= 3 ? 64 : 2e6;
  if (!spacing || (hits.max - hits.min) / *spacing > most_cells) return nullptr;
  return std::make_unique<LatticeSum>(hits, offence, *spacing, budget);
}

}  // namespace battlecalc
