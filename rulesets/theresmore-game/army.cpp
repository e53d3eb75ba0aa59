#include "rulesets/theresmore-game/army.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace battlecalc::theresmore_game {

Stack stack_of(const Unit& unit, std::size_t listed) {
  const auto whole = [&](std::string_view stat) { return static_cast<std::int64_t>(unit.stats[stat]); };
  return {.listed = listed,
          .count = whole("count"),
          .attack = whole("attack") + whole("attack_bonus"),
          .defence = whole("defence") + whole("defence_bonus"),
          .splash = whole("splash"),
          .trample = unit.stats["trample_percent"] / 100,
          .category = static_cast<Category>(whole("category")),
          .order = whole("order"),
          .capped = unit.stats.find("cap") != nullptr};
}

Army army_of(const Scenario& scenario, Side side) {
  Army army;
  for (const Unit& unit : scenario.sides[side]) {
    army.striking.push_back(army.line.size());
    army.line.push_back(stack_of(unit, army.line.size()));
  }
  if (side == Side::defender) {
    std::ranges::stable_sort(army.line, {}, &Stack::order);
    std::ranges::sort(army.striking, {}, [&](std::size_t place) {
      return std::pair{army.line[place].category, army.line[place].listed};
    });
  }
  return army;
}

double Sizes::mean() const { return std::inner_product(counts.begin(), counts.end(), chances.begin(), 0.0); }

Sizes sizes_of(const Stack& enemy, const Stats& rules) {
  if (enemy.capped) return {{enemy.count}, {1}};
  const Difficulty& difficulty =
      *std::ranges::find(difficulties, rules.text("difficulty"), &Difficulty::name);
  Sizes sizes;
  for (std::int64_t percent = 0; percent <= difficulty.most_percent; ++percent) {
    const std::int64_t count = (enemy.count * difficulty.halves * (100 + percent) + 100) / 200;
    if (sizes.counts.empty() || sizes.counts.back() != count) {
      sizes.counts.push_back(count);
      sizes.chances.push_back(0);
    }
    ++sizes.chances.back();
  }
  for (double& chance : sizes.chances) chance /= static_cast<double>(difficulty.most_percent + 1);
  return sizes;
}

std::vector<Sizes> sizes_of(const Army& enemy, const Stats& rules) {
  std::vector<Sizes> sizes;
  sizes.reserve(enemy.line.size());
  for (const Stack& stack : enemy.line) sizes.push_back(sizes_of(stack, rules));
  return sizes;
}

double count_armies(const std::vector<Sizes>& sizes) {
  constexpr double beyond_counting = 1e100;
  double count = 1;
  for (const Sizes& stack : sizes) {
    count = std::min(beyond_counting, count * static_cast<double>(stack.counts.size()));
  }
  return count;
}

std::string stack_name(const Scenario& scenario, Side side, std::size_t index) {
  const std::string& name = scenario.sides[side][index].name;
  return name.empty() ? fmt::format("Stack {}", index + 1) : name;
}

}  // namespace battlecalc::theresmore_game
