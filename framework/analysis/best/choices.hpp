#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

namespace battlecalc {

/// Something that can be bought: an item, or a roster's unit.
struct Offer {
  double cost = 0;
  std::uint64_t slots = 0;  ///< A bit for each that it takes.
  int most = 1;             ///< How many of it one choice may have.
};

struct Purchase {
  std::size_t offer;
  int count;

  auto operator<=>(const Purchase&) const = default;
};

/// A loadout or an army, in the order of the offers.
using Choice = std::vector<Purchase>;

/// All the choices that a budget allows, in which no slot is taken twice.
class Choices {
 public:
  /// `offers` are from the cheapest up. A choice has at most `most_in_all` things.
  Choices(std::vector<Offer> offers, double budget, int most_in_all);

  double cost_of(const Choice& choice) const;

  /// Every choice, the empty one first; or nothing if there are more than `limit`.
  std::optional<std::vector<Choice>> all(std::size_t limit) const;

  /// One with little of the budget left.
  Choice any(std::mt19937_64& random) const;
  /// One that is a few changes away.
  Choice near(Choice choice, std::mt19937_64& random) const;
  /// Those with one thing less, and with one thing more in place of whatever has to make room.
  std::vector<Choice> neighbours(const Choice& choice, std::mt19937_64& random) const;

 private:
  struct Spent {
    double cost = 0;
    std::uint64_t slots = 0;
    int things = 0;
  };

  Spent spent_on(const Choice& choice) const;
  /// How many more of an offer fit, if the choice has none yet.
  int room_for(std::size_t offer, const Spent& spent) const;
  bool extend(Choice& choice, const Spent& spent, std::size_t limit, std::vector<Choice>& found) const;
  void force_in(Choice& choice, std::size_t offer, int count, std::mt19937_64& random) const;
  void fill_up(Choice& choice, std::mt19937_64& random) const;

  std::vector<Offer> offers_;
  double budget_;
  int most_in_all_;
};

}  // namespace battlecalc
