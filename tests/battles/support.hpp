#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cstddef>
#include <random>
#include <string>
#include <string_view>

#include "framework/config/load.hpp"
#include "framework/engine/run.hpp"
#include "tests/support/results.hpp"

namespace battlecalc::battle_tests {

inline constexpr double tiny = 1e-9;
inline const Settings exactly{.method = Method::exact};
inline const Settings by_sampling{.method = Method::simulate, .trials = 2000, .threads = 1};

const Registry& games();
/// The scenario in `text`, which errors call fight.yaml.
Fight fight_in(const std::string& text);
Result result_of(const std::string& text, const Settings& settings = exactly);
/// NaN when the metric has no value.
double value_of(const Result& result, std::string_view metric);

/// Whether two exact results differ only by rounding, in their metrics and in each side's totals over units.
testing::AssertionResult same_answer(const Result& left, const Result& right);

/// Seeded choices that are the same with every standard library.
class Choices {
 public:
  explicit Choices(unsigned seed) : random_(seed) {}

  int from(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
  }
  bool one_in(int count) { return from(1, count) == 1; }
  template <class Item, std::size_t Size>
  Item among(const std::array<Item, Size>& items) {
    return items.at(random_() % Size);
  }

 private:
  std::mt19937 random_;
};

}  // namespace battlecalc::battle_tests
