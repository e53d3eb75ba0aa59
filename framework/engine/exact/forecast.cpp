#include "framework/engine/exact/forecast.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace battlecalc {

// The states that are known but not expanded will cost what the others did. All of those together reach only
// so far into a fight, which shows in how many of a sampled fight's states are among them.
void Forecast::look_ahead(const StateGraph& graph, NodeId expanded, const Budget& budget) {
  constexpr std::size_t enough_states = 400;
  constexpr std::size_t most_fights = 100;
  constexpr std::size_t most_steps = 200;
  constexpr double least_share = 0.2;
  next_check_ = 2 * budget.spent();
  if (met_.empty()) {
    for (std::uint64_t fight = 0; fight < most_fights && met_.size() < enough_states; ++fight) {
      player_.begin({fight, 3});
      for (std::size_t steps = 1; steps < most_steps && !player_.play(steps); ++steps)
        met_.push_back(player_.state());
    }
  }
  if (met_.empty() || expanded == 0) return;
  const auto is_expanded = [&](const State& state) {
    return graph.find(state).value_or(expanded) < expanded;
  };
  const double share =
      static_cast<double>(std::ranges::count_if(met_, is_expanded)) / static_cast<double>(met_.size());
  const double in_all = budget.spent() * graph.size() / expanded / std::max(share, least_share);
  budget.foresee(in_all - budget.spent(), too_large_to_solve);
}

}  // namespace battlecalc
