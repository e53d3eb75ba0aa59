#include "framework/engine/play/subgame.hpp"

#include <algorithm>
#include <cmath>

#include "framework/engine/play/strategy.hpp"

namespace battlecalc::play {
namespace {

/// Narrows the bounds from both ends, a step of the fight at a time. The true worths are a fixed point of
/// that step, which is monotone, so they stay within the bounds.
class Narrower {
 public:
  Narrower(Subgame& game, Budget& budget) : game_(game), budget_(budget) {}

  /// False if it is too slow, as it is where a side can stall or the fight seldom gets anywhere.
  bool narrow() {
    constexpr int sweeps_to_halve = 32;
    constexpr double slack = 1e-13;
    constexpr double widest_exit = 1e-9;
    Interval range = game_.endless.value_or(Interval{HUGE_VAL, -HUGE_VAL});
    double inherited = 0;
    for (const Interval& exit : std::span{game_.bounds}.subspan(game_.nodes.size())) {
      range = {std::min(range.low, exit.low), std::max(range.high, exit.high)};
      inherited = std::max(inherited, exit.high - exit.low);
    }
    std::fill_n(game_.bounds.begin(), game_.nodes.size(), range);
    double earlier = range.high - range.low;
    for (int sweeps = 1;; ++sweeps) {
      const double widest = sweep();
      if (!game_.loops) return true;
      if (widest <= inherited + slack * game_.scale) return inherited <= widest_exit * game_.scale;
      if (sweeps % sweeps_to_halve != 0) continue;
      if (widest - inherited > earlier / 2) return false;
      earlier = widest - inherited;
    }
  }

 private:
  /// Gives the widest gap that is left.
  double sweep() {
    budget_.spend(3 * static_cast<double>(game_.links.size()), too_many_choices);
    double widest = 0;
    for (std::size_t index = 0; index < game_.nodes.size(); ++index) {
      const Interval now = game_.bounds[index] = one_step_from(game_.nodes[index]);
      widest = std::max(widest, now.high - now.low);
    }
    return widest;
  }

  Interval one_step_from(const Subgame::Node& node) {
    const std::span<const Subgame::Link> links = game_.links_of(node);
    if (node.choice == nullptr) {
      Interval mean{0, 0};
      for (const auto& [to, chance] : links)
        mean = {mean.low + chance * game_.bounds[to].low, mean.high + chance * game_.bounds[to].high};
      return mean;
    }
    const PerSide<std::size_t> ways = node.choice->ways;
    if (ways.attacker > 1 && ways.defender > 1) {
      return {Strategy{game_, Side::attacker, budget_}.find_mix(node),
              -Strategy{game_, Side::defender, budget_}.find_mix(node)};
    }
    Interval best = game_.bounds[links.front().to];
    for (const Subgame::Link& link : links.subspan(1)) {
      const Interval& next = game_.bounds[link.to];
      best = ways.attacker > 1 ? Interval{std::max(best.low, next.low), std::max(best.high, next.high)}
                               : Interval{std::min(best.low, next.low), std::min(best.high, next.high)};
    }
    return best;
  }

  Subgame& game_;
  Budget& budget_;
};

}  // namespace

std::vector<std::uint8_t> Subgame::lasting_states(Budget& budget) const {
  if (!loops) return {};
  std::vector<std::uint8_t> lasting(bounds.size());
  std::fill_n(lasting.begin(), nodes.size(), 1);
  const auto lasts = [&](const Link& link) { return lasting[link.to] != 0; };
  const auto stays = [&](std::size_t node) {
    return nodes[node].choice != nullptr ? std::ranges::any_of(links_of(nodes[node]), lasts)
                                         : std::ranges::all_of(links_of(nodes[node]), lasts);
  };
  if (!shrink(lasting, budget, stays)) lasting.clear();
  return lasting;
}

void Subgame::solve(Budget& budget) {
  const bool is_narrow = Narrower{*this, budget}.narrow();
  for (const Side side : both_sides) Strategy{*this, side, budget}.settle(is_narrow);
}

}  // namespace battlecalc::play
