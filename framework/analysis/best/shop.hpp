#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/analysis/best/choices.hpp"
#include "framework/analysis/matrix/entrants.hpp"

namespace battlecalc {

/// What `best` chooses among, and the fight that a choice makes. It refers to the Fight that it was made for.
struct Shop {
  struct Product {
    std::string name;
    std::string id{};       ///< Of a roster's unit.
    std::size_t place = 0;  ///< Of an item or an entry, in the scenario's list.
    int count = 1;          ///< Of an entry's units.
  };

  enum class Kind { gear, army, order };

  Side side;
  Kind kind;
  std::vector<Product> products;  ///< One for each offer.
  std::shared_ptr<const Choices> choices;
  std::function<Scenario(const Choice&)> scenario_with;  ///< Throws BadInput.
  std::vector<std::string> notes{};
};

/// The scenario's items, for `wearer`: `attacker`, or one entry, as `attacker.knight`. Throws BadInput.
Shop gear_shop(const Fight& fight, std::string_view wearer, std::optional<double> budget);

/// `units`, at most `copies` of each, in place of a side. An army lists them from the cheapest up.
/// Throws BadInput.
Shop army_shop(const Fight& fight, Side side, std::vector<Entrant> units, double budget,
               std::optional<int> copies = {});

/// The side's own entries, in any order. Throws BadInput.
Shop order_shop(const Fight& fight, Side side);

}  // namespace battlecalc
