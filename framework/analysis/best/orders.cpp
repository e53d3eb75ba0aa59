#include <algorithm>
#include <utility>

#include "framework/analysis/best/choices.hpp"

namespace battlecalc {
namespace {

void move_within(Choice& order, std::size_t from, std::size_t to) {
  const Purchase moved = order[from];
  order.erase(order.begin() + static_cast<std::ptrdiff_t>(from));
  order.insert(order.begin() + static_cast<std::ptrdiff_t>(to), moved);
}

}  // namespace

Orders::Orders(std::size_t entries) {
  for (std::size_t entry = 0; entry < entries; ++entry) given_.push_back({entry, 1});
}

std::optional<std::vector<Choice>> Orders::all(std::size_t limit) const {
  std::size_t count = 1;
  for (std::size_t factor = 2; factor <= given_.size(); ++factor) {
    if ((count *= factor) >= limit) return std::nullopt;
  }
  std::vector<Choice> found;
  Choice order = given_;
  do {
    found.push_back(order);
  } while (std::ranges::next_permutation(order).found);
  return found;
}

Choice Orders::any(std::mt19937_64& random) const {
  // A search must not miss the order that it was given, or those near it.
  if (random() % 8 == 0) return random() % 2 == 0 ? given_ : near(given_, random);
  Choice order = given_;
  for (std::size_t size = order.size(); size > 1; --size) std::swap(order[size - 1], order[random() % size]);
  return order;
}

Choice Orders::near(Choice choice, std::mt19937_64& random) const {
  for (auto moves = 1 + random() % 3; moves > 0; --moves) {
    const std::size_t from = random() % choice.size();
    move_within(choice, from, random() % choice.size());
  }
  return choice;
}

std::vector<Choice> Orders::neighbours(const Choice& choice, std::mt19937_64& /*random*/) const {
  constexpr std::size_t most = 2000;
  std::vector<Choice> found;
  for (std::size_t gap = 1; gap < choice.size(); ++gap) {
    for (std::size_t place = 0; place + gap < choice.size() && found.size() < most; ++place) {
      move_within(found.emplace_back(choice), place, place + gap);
      move_within(found.emplace_back(choice), place + gap, place);
    }
  }
  return found;
}

}  // namespace battlecalc
