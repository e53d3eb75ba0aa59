#pragma once

#include <string_view>
#include <vector>

#include "framework/engine/budget.hpp"
#include "framework/engine/state_graph.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {

inline constexpr std::string_view too_large_to_solve = "the fight has so many states and attacks";

/// Sees early that finding all of a battle's states will pass the budget, where sampling would do instead.
class Forecast {
 public:
  explicit Forecast(Player& player) : player_(player) {}

  /// The nodes before `expanded` are done. It looks each time the work has doubled, and may throw Refusal.
  void check(const StateGraph& graph, NodeId expanded, const Budget& budget) {
    if (budget.spent() >= next_check_) look_ahead(graph, expanded, budget);
  }

 private:
  void look_ahead(const StateGraph& graph, NodeId expanded, const Budget& budget);

  Player& player_;
  std::vector<State> met_;  ///< By a few sampled fights.
  double next_check_ = 2.5e7;
};

}  // namespace battlecalc
