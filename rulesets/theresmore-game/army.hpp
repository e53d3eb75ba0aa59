#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "framework/model/scenario.hpp"

namespace battlecalc::theresmore_game {

enum class Category { none, ranged, shock, tank, cavalry };

constexpr bool has_advantage(Category striker, Category target) {
  if (target == Category::ranged) return striker == Category::cavalry || striker == Category::none;
  return striker != Category::none && static_cast<int>(target) == static_cast<int>(striker) + 1;
}

/// Soldiers of one kind, with their bonuses added in.
struct Stack {
  std::size_t listed = 0;  ///< Its place in the scenario's list.
  std::int64_t count = 0;
  std::int64_t attack = 0;
  std::int64_t defence = 0;
  std::int64_t splash = 0;
  double trample = 0;  ///< As a share.
  Category category = Category::none;
  std::int64_t order = 0;
  bool capped = false;
};

Stack stack_of(const Unit& unit, std::size_t listed = 0);

struct Army {
  std::vector<Stack> line;            ///< Front first.
  std::vector<std::size_t> striking;  ///< Places in the line, in the order in which they strike.
};

Army army_of(const Scenario& scenario, Side side);

/// How a difficulty enlarges the enemy.
struct Difficulty {
  const char* name;
  std::int64_t halves;        ///< Twice its scale, which keeps the rounding exact.
  std::int64_t most_percent;  ///< The largest random extra.
};

inline constexpr std::array<Difficulty, 4> difficulties{
    {{"normal", 2, 0}, {"hard", 3, 10}, {"impossible", 4, 20}, {"deity", 9, 30}}};

/// The counts that an enemy stack may have, from the least up, with their chances.
struct Sizes {
  std::vector<std::int64_t> counts;
  std::vector<double> chances;

  double mean() const;
};

Sizes sizes_of(const Stack& enemy, const Stats& rules);

/// Those of each stack in the line.
std::vector<Sizes> sizes_of(const Army& enemy, const Stats& rules);

/// How many different armies those sizes make.
double count_armies(const std::vector<Sizes>& sizes);

/// A stack's name, or its place in the list if it has none.
std::string stack_name(const Scenario& scenario, Side side, std::size_t index);

}  // namespace battlecalc::theresmore_game
