#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "framework/engine/budget.hpp"
#include "framework/model/chain.hpp"

namespace battlecalc::play {

inline constexpr std::string_view too_many_choices = "the fight has so many states and choices";

/// States of a fight that can lead back to each other, numbered from 0, and after them the solved states
/// that they lead out to. As far as can be, a state comes after those that it leads to.
struct Subgame {
  struct Link {
    std::uint32_t to;
    double chance;  ///< Of no meaning in a choice.
  };

  struct Node {
    std::uint32_t first_link;
    std::uint32_t links;
    const Step::Choice* choice;  ///< Null for a roll.
    double* shares;              ///< Of a choice: the attacker's mix of its ways, and then the defender's.
  };

  std::span<const Link> links_of(const Node& node) const {
    return std::span{links}.subspan(node.first_link, node.links);
  }

  /// Takes from `set`, which has a flag for each state, every node for which `stays` is false, until it is
  /// true of all that are left. Gives whether any are.
  bool shrink(std::vector<std::uint8_t>& set, Budget& budget,
              const std::predicate<std::size_t> auto& stays) const {
    for (bool has_shrunk = true, is_empty = true;; is_empty = true) {
      budget.spend(4 * static_cast<double>(links.size()), too_many_choices);
      has_shrunk = false;
      for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (set[node] == 0) continue;
        set[node] = static_cast<std::uint8_t>(stays(node));
        has_shrunk = has_shrunk || set[node] == 0;
        is_empty = is_empty && set[node] == 0;
      }
      if (is_empty || !has_shrunk) return !is_empty;
    }
  }

  /// A flag for each state from which the two sides together could keep the fight here for ever, or nothing
  /// if there is none.
  std::vector<std::uint8_t> lasting_states(Budget& budget) const;

  /// Finds the bounds of its own states, and each side's mixes. The attacker's mixes ensure the lower bounds
  /// whatever the defender does, and the defender's the upper.
  void solve(Budget& budget);

  std::vector<Node> nodes;
  std::vector<Link> links;
  std::vector<Interval> bounds;     ///< On each state's worth.
  bool loops = false;               ///< Some link leads to one of its own states.
  std::optional<Interval> endless;  ///< The worth of staying here for ever, if that can happen.
  double scale = 1;                 ///< The size of the largest worth, which tolerances are shares of.
};

}  // namespace battlecalc::play
