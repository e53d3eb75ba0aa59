#include "framework/formula/running/outcomes.hpp"

#include <algorithm>
#include <numeric>

namespace battlecalc::formula {

Outcomes::Outcomes(const Distribution& single) : width_(1) {
  values_.reserve(single.pieces().size());
  chances_.reserve(single.pieces().size());
  for (const Piece& piece : single.pieces()) add({&piece.low, 1}, piece.chance);
}

void Outcomes::add(std::span<const double> row, double chance) {
  if (chance <= 0) return;
  for (const double value : row) values_.push_back(value);
  chances_.push_back(chance);
}

Outcomes Outcomes::merged() const {
  std::vector<std::size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [this](std::size_t one, std::size_t other) {
    return std::ranges::lexicographical_compare(row(one), row(other));
  });

  Outcomes result{width_};
  for (const std::size_t index : order) {
    if (result.size() > 0 && std::ranges::equal(row(index), result.row(result.size() - 1))) {
      result.chances_.back() += chance(index);
    } else {
      result.add(row(index), chance(index));
    }
  }
  return result;
}

}  // namespace battlecalc::formula
