#include "framework/engine/play/matrix_game.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace battlecalc::play {
namespace {

/// With payoffs A from 1 to 2, the columns' best mix is in proportion to the y that has the greatest sum
/// while A y <= 1. The simplex method finds it, and the prices of those constraints are the rows' mix.
class Simplex {
 public:
  Simplex(std::span<const double> payoffs, std::size_t rows)
      : rows_(rows),
        columns_(payoffs.size() / rows),
        cells_((rows_ + 1) * (columns_ + 1), 1),
        labels_(columns_ + rows_) {
    const auto [least, most] = std::ranges::minmax(payoffs);
    for (std::size_t index = 0; index < payoffs.size(); ++index)
      at(index / columns_, index % columns_) += (payoffs[index] - least) / (most - least);
    for (std::size_t column = 0; column < columns_; ++column) at(rows_, column) = -1;
    std::iota(labels_.begin(), labels_.end(), 0);
  }

  /// False if rounding has left it with no answer.
  bool solve(std::span<double> mix) {
    const std::size_t patience = 4 * labels_.size();
    for (std::size_t pivots = 0; pivots < 50 * patience; ++pivots) {
      const std::optional<std::size_t> column = entering(pivots > patience);
      const std::optional<std::size_t> row = column ? leaving(*column) : std::nullopt;
      if (!row) break;
      pivot(*row, *column);
    }
    std::ranges::fill(mix, 0);
    for (std::size_t column = 0; column < columns_; ++column) {
      if (labels_[column] >= columns_ && at(rows_, column) > noise)
        mix[labels_[column] - columns_] = at(rows_, column);
    }
    const double total = std::accumulate(mix.begin(), mix.end(), 0.0);
    for (double& share : mix) share /= total;
    return total > 0;
  }

 private:
  static constexpr double noise = 1e-14;

  double& at(std::size_t row, std::size_t column) { return cells_[row * (columns_ + 1) + column]; }

  /// The steepest is quick, and the one with the least label cannot go round in a circle (Bland's rule).
  std::optional<std::size_t> entering(bool by_label) {
    std::optional<std::size_t> best;
    for (std::size_t column = 0; column < columns_; ++column) {
      if (at(rows_, column) >= -noise) continue;
      if (!best || (by_label ? labels_[column] < labels_[*best] : at(rows_, column) < at(rows_, *best)))
        best = column;
    }
    return best;
  }

  std::optional<std::size_t> leaving(std::size_t column) {
    constexpr double least_pivot = 1e-12;
    const auto rank_of = [&](std::size_t row) {
      return std::pair{std::max(0.0, at(row, columns_)) / at(row, column), labels_[columns_ + row]};
    };
    std::optional<std::size_t> best;
    for (std::size_t row = 0; row < rows_; ++row) {
      if (at(row, column) > least_pivot && (!best || rank_of(row) < rank_of(*best))) best = row;
    }
    return best;
  }

  void pivot(std::size_t row, std::size_t column) {
    const double size = std::exchange(at(row, column), 1);
    for (std::size_t each = 0; each <= columns_; ++each) at(row, each) /= size;
    for (std::size_t other = 0; other <= rows_; ++other) {
      if (other == row) continue;
      const double factor = std::exchange(at(other, column), 0);
      for (std::size_t each = 0; each <= columns_; ++each) at(other, each) -= factor * at(row, each);
    }
    std::swap(labels_[column], labels_[columns_ + row]);
  }

  std::size_t rows_;
  std::size_t columns_;
  std::vector<double> cells_;        ///< With the prices in a last row, and the bounds in a last column.
  std::vector<std::size_t> labels_;  ///< The variable that each column, and then each row, stands for.
};

}  // namespace

double solve_matrix_game(std::span<const double> payoffs, std::span<double> mix) {
  const std::size_t columns = payoffs.size() / mix.size();
  std::size_t safest = 0;
  double floor = -HUGE_VAL;
  for (std::size_t row = 0; row < mix.size(); ++row) {
    const double least = std::ranges::min(payoffs.subspan(row * columns, columns));
    if (least <= floor) continue;
    floor = least;
    safest = row;
  }
  bool is_saddle = false;
  for (std::size_t column = 0; column < columns && !is_saddle; ++column) {
    is_saddle = true;
    for (std::size_t row = 0; row < mix.size(); ++row) is_saddle &= payoffs[row * columns + column] <= floor;
  }

  if (!is_saddle && Simplex{payoffs, mix.size()}.solve(mix)) {
    double ensured = HUGE_VAL;
    for (std::size_t column = 0; column < columns; ++column) {
      double mean = 0;
      for (std::size_t row = 0; row < mix.size(); ++row) mean += mix[row] * payoffs[row * columns + column];
      ensured = std::min(ensured, mean);
    }
    if (ensured > floor) return ensured;
  }
  std::ranges::fill(mix, 0);
  mix[safest] = 1;
  return floor;
}

}  // namespace battlecalc::play
