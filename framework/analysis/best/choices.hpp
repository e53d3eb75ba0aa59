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

/// A loadout or an army, in the order of the offers; or a line-up.
using Choice = std::vector<Purchase>;

/// What a search chooses among.
class Choices {
 public:
  virtual ~Choices() = default;

  virtual double cost_of(const Choice& choice) const = 0;
  /// Every choice, or nothing if there are too many for `limit`.
  virtual std::optional<std::vector<Choice>> all(std::size_t limit) const = 0;
  virtual Choice any(std::mt19937_64& random) const = 0;
  /// One that is a few changes away.
  virtual Choice near(Choice choice, std::mt19937_64& random) const = 0;
  /// Those that are one change away.
  virtual std::vector<Choice> neighbours(const Choice& choice, std::mt19937_64& random) const = 0;
};

/// The orders of a side's entries, each of which is an offer that is bought once. The first is as given.
class Orders final : public Choices {
 public:
  explicit Orders(std::size_t entries);

  double cost_of(const Choice& /*choice*/) const override { return 0; }
  std::optional<std::vector<Choice>> all(std::size_t limit) const override;
  Choice any(std::mt19937_64& random) const override;
  Choice near(Choice choice, std::mt19937_64& random) const override;
  std::vector<Choice> neighbours(const Choice& choice, std::mt19937_64& random) const override;

 private:
  Choice given_;
};

/// All the choices that a budget allows, in which no slot is taken twice.
class Baskets final : public Choices {
 public:
  /// `offers` are from the cheapest up. A choice has at most `most_in_all` things.
  Baskets(std::vector<Offer> offers, double budget, int most_in_all);

  double cost_of(const Choice& choice) const override;
  /// The empty one is first.
  std::optional<std::vector<Choice>> all(std::size_t limit) const override;
  /// One with little of the budget left.
  Choice any(std::mt19937_64& random) const override;
  Choice near(Choice choice, std::mt19937_64& random) const override;
  /// Those with one thing less, and with one thing more in place of whatever has to make room.
  std::vector<Choice> neighbours(const Choice& choice, std::mt19937_64& random) const override;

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
