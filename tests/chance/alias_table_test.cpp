#include "framework/chance/alias_table.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <vector>

namespace battlecalc {
namespace {

TEST(AliasTable, DrawsEachValueAsOftenAsItsChanceAndNeverOneWithNone) {
  constexpr int draws = 200'000;
  for (const std::vector<double>& chances : {std::vector{1.0}, {0.25, 0.75}, {0.5, 0, 0.001, 0.2, 0.299}}) {
    const AliasTable<std::size_t> table{chances, std::identity{}};
    Random random{1, 0};
    std::vector<double> counts(chances.size());
    for (int draw = 0; draw < draws; ++draw) ++counts.at(table.draw(random));
    for (std::size_t value = 0; value < chances.size(); ++value) {
      const double mean = draws * chances[value];
      EXPECT_NEAR(counts[value], mean, 4 * std::sqrt(mean * (1 - chances[value])));
    }
  }
}

}  // namespace
}  // namespace battlecalc
