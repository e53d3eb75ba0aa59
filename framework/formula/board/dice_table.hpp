#pragma once

#include <cstddef>
#include <vector>

#include "framework/chance/alias_table.hpp"
#include "framework/chance/distribution.hpp"

namespace battlecalc::formula {

/// Whole values and their chances, from which one draw gives a roll, or the sum of several.
class DiceTable {
 public:
  explicit DiceTable(const Distribution& values) : one_(values), last_(values) { add(); }

  std::size_t values() const { return one_.pieces().size(); }
  AliasTable<double>::View view() const { return sums_.front().view(); }
  bool has_sum_of(std::size_t rolls) const { return rolls - 1 < sums_.size(); }
  [[gnu::always_inline]] double draw(Random& random, std::size_t rolls = 1) const {
    return sums_[rolls - 1].draw(random);
  }
  void add_sums_to(std::size_t rolls) {
    for (; sums_.size() < rolls; add()) last_ = one_ + last_;
  }

 private:
  void add() {
    std::vector<double> chances;
    for (const Piece& piece : last_.pieces()) chances.push_back(piece.chance);
    sums_.emplace_back(chances, [&](std::size_t at) { return last_.pieces()[at].low + 0.0; });
  }

  std::vector<AliasTable<double>> sums_;
  Distribution one_;
  Distribution last_;
};

}  // namespace battlecalc::formula
