#include "framework/chance/alias_table.hpp"

#include <bit>

namespace battlecalc {

// Vose's method: each column is filled from an outcome with too little chance and one with too much.
std::vector<AliasColumn> alias_columns(std::span<const double> chances) {
  const std::size_t size = std::bit_ceil(chances.size());
  std::vector<AliasColumn> columns(size);
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t i = 0; i < size; ++i) {
    columns[i] = {i < chances.size() ? chances[i] * static_cast<double>(size) : 0, i};
    (columns[i].own_share < 1 ? light : heavy).push_back(i);
  }
  while (!light.empty() && !heavy.empty()) {
    const std::size_t giver = heavy.back();
    columns[light.back()].other = giver;
    columns[giver].own_share -= 1 - columns[light.back()].own_share;
    light.pop_back();
    if (columns[giver].own_share < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    if (columns[i].other == i) columns[i].own_share = 0;
  }
  return columns;
}

}  // namespace battlecalc
