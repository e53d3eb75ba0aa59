// Strategy iteration (Hoffman and Karp). Each round works out exactly what the side's mixes ensure, so
// wherever it stops, that is a true bound. A fight that never ends has a worth of its own, which one step
// cannot show. So each side also looks for a set of states in which it does better by staying for ever.
#include "framework/engine/play/strategy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "framework/engine/exact/loop.hpp"
#include "framework/engine/play/matrix_game.hpp"

namespace battlecalc::play {
namespace {

// As shares of the game's scale.
constexpr double least_gain = 1e-13;      ///< Less is rounding error.
constexpr double as_good = 1e-11;         ///< What the habit may fall short by, in one step.
constexpr double gain_from_stall = 1e-9;  ///< Less is not worth staying for ever, or leaving.

}  // namespace

void Strategy::set_worth(std::size_t state, double worth) {
  if (side_ == Side::attacker) {
    game_.bounds[state].low = worth;
  } else {
    game_.bounds[state].high = -worth;
  }
}

double Strategy::worth_of_stalling() const {
  const Interval endless = game_.endless.value_or(Interval{0, 0});
  return side_ == Side::attacker ? endless.low : -endless.high;
}

std::span<double> Strategy::mix_of(const Node& node) const {
  if (node.choice == nullptr) return {};
  return {node.shares + (side_ == Side::attacker ? 0 : node.choice->ways.attacker), node.choice->ways[side_]};
}

std::uint32_t Strategy::after(const Node& node, std::size_t way, std::size_t reply) const {
  const std::size_t across = node.choice->ways.defender;
  return game_.links_of(node)[side_ == Side::attacker ? way * across + reply : reply * across + way].to;
}

void Strategy::each_step(const Node& node, std::size_t reply,
                         const std::invocable<std::uint32_t, double> auto& visit) const {
  if (node.choice == nullptr) {
    for (const auto& [to, chance] : game_.links_of(node)) visit(to, chance);
  }
  const std::span<const double> mix = mix_of(node);
  for (std::size_t way = 0; way < mix.size(); ++way) {
    if (mix[way] > 0) visit(after(node, way, reply), mix[way]);
  }
}

double Strategy::worth_against(const Node& node, std::size_t reply) const {
  double mean = 0;
  each_step(node, reply, [&](std::uint32_t to, double chance) { mean += chance * worth(to); });
  return mean;
}

bool Strategy::stays_in(const std::vector<std::uint8_t>& set, const Node& node, std::size_t reply) const {
  bool stays = true;
  each_step(node, reply, [&](std::uint32_t to, double /*chance*/) { stays = stays && set[to] != 0; });
  return stays;
}

double Strategy::find_mix(const Node& node) {
  thread_local std::vector<double> payoffs;
  payoffs.clear();
  const std::span<double> mix = mix_of(node);
  for (std::size_t way = 0; way < mix.size(); ++way) {
    for (std::size_t reply = 0; reply < replies_to(node); ++reply)
      payoffs.push_back(worth(after(node, way, reply)));
  }
  budget_.spend(10 * static_cast<double>(payoffs.size() * std::min(mix.size(), replies_to(node))),
                too_many_choices);
  return solve_matrix_game(payoffs, mix);
}

/// Takes the habit if it ensures as much as `best`. True if that changes the mix.
bool Strategy::try_habit(const Node& node, double best) {
  const std::size_t across = node.choice->ways.defender;
  const std::size_t habit =
      side_ == Side::attacker ? node.choice->habit / across : node.choice->habit % across;
  const std::span<double> mix = mix_of(node);
  if (mix[habit] == 1) return false;
  for (std::size_t reply = 0; reply < replies_to(node); ++reply) {
    if (worth(after(node, habit, reply)) < best - as_good * game_.scale) return false;
  }
  std::ranges::fill(mix, 0);
  mix[habit] = 1;
  return true;
}

std::vector<double> Strategy::all_mixes() const {
  std::vector<double> mixes;
  for (const Node& node : game_.nodes) std::ranges::copy(mix_of(node), std::back_inserter(mixes));
  return mixes;
}

std::vector<double> Strategy::all_worths() const {
  std::vector<double> worths(game_.nodes.size());
  for (std::size_t node = 0; node < worths.size(); ++node) worths[node] = worth(node);
  return worths;
}

/// Everywhere, unless `where` has a flag for each node.
void Strategy::restore(const std::vector<double>& mixes, const std::vector<std::uint8_t>& where) {
  const double* share = mixes.data();
  for (std::size_t node = 0; node < game_.nodes.size(); ++node) {
    const std::span<double> mix = mix_of(game_.nodes[node]);
    if (where.empty() || where[node] != 0) std::copy_n(share, mix.size(), mix.begin());
    share += mix.size();
  }
}

/// The states that are worth more than stalling, but among which the other side can keep the fight for ever.
/// It sets the replies that do so. Empty if there are none, which proves that the mixes make progress.
std::vector<std::uint8_t> Strategy::find_trap() {
  if (!game_.endless) return {};
  std::vector<std::uint8_t> trap(game_.bounds.size());
  for (std::size_t node = 0; node < game_.nodes.size(); ++node)
    trap[node] = static_cast<std::uint8_t>(worth(node) > worth_of_stalling() + gain_from_stall * game_.scale);
  std::vector<std::size_t> keeping(game_.nodes.size());
  const auto can_keep = [&](std::size_t index) {
    const Node& node = game_.nodes[index];
    const std::size_t replies = node.choice != nullptr ? replies_to(node) : 1;
    while (keeping[index] < replies && !stays_in(trap, node, keeping[index])) ++keeping[index];
    return keeping[index] < replies;
  };
  if (!game_.shrink(trap, budget_, can_keep)) return {};
  for (std::size_t node = 0; node < replies_.size(); ++node) {
    if (trap[node] != 0) replies_[node] = keeping[node];
  }
  return trap;
}

/// For these mixes and these replies.
void Strategy::work_out_worths() {
  const auto size = static_cast<std::uint32_t>(game_.nodes.size());
  std::vector<std::uint8_t> stuck(game_.bounds.size());
  if (game_.endless) std::fill_n(stuck.begin(), size, 1);
  game_.shrink(stuck, budget_,
               [&](std::size_t node) { return stays_in(stuck, game_.nodes[node], replies_[node]); });

  Loop loop{.links = {}, .exits = std::vector<double>(size)};
  std::vector<double> gains(size);
  for (std::uint32_t node = 0; node < size; ++node) {
    if (stuck[node] != 0) {
      loop.exits[node] = 1;
      gains[node] = worth_of_stalling();
      continue;
    }
    each_step(game_.nodes[node], replies_[node], [&](std::uint32_t to, double chance) {
      if (to >= size) {
        loop.exits[node] += chance;
        gains[node] += chance * worth(to);
      } else if (to != node) {
        loop.links.push_back({node, to, chance});
      }
    });
  }
  budget_.spend(300.0 * size, too_many_choices);
  std::vector<double> totals;
  solve_loop(loop, budget_, [&](LoopSolver& solver) {
    totals = gains;
    return solver.solve_backwards(totals);
  });
  for (std::size_t node = 0; node < size; ++node) set_worth(node, totals[node]);
}

bool Strategy::improve_replies() {
  bool has_changed = false;
  for (std::size_t index = 0; index < game_.nodes.size(); ++index) {
    const Node& node = game_.nodes[index];
    if (node.choice == nullptr) continue;
    double least = worth_against(node, replies_[index]) - least_gain * game_.scale;
    for (std::size_t reply = 0; reply < replies_to(node); ++reply) {
      if (const double each = worth_against(node, reply); each < least) {
        least = each;
        replies_[index] = reply;
        has_changed = true;
      }
    }
  }
  return has_changed;
}

/// Each round lowers the worths, so no replies come twice.
void Strategy::meet_best_replies() {
  improve_replies();
  do {
    work_out_worths();
  } while (improve_replies() || !find_trap().empty());
}

bool Strategy::improve_mixes() {
  bool has_changed = false;
  std::vector<double> before;
  for (std::size_t index = 0; index < game_.nodes.size(); ++index) {
    const Node& node = game_.nodes[index];
    const std::span<double> mix = mix_of(node);
    if (mix.size() < 2) continue;
    before.assign(mix.begin(), mix.end());
    const double so_far = worth_against(node, replies_[index]);
    if (find_mix(node) > so_far + least_gain * game_.scale) {
      has_changed = true;
    } else {
      std::ranges::copy(before, mix.begin());
    }
  }
  return has_changed;
}

/// Looks for states that are worth less than stalling, and that would ensure a little more if they all did.
bool Strategy::start_stalling() {
  if (!game_.endless) return false;
  const std::vector<double> mixes = all_mixes();
  const std::vector<double> worths = all_worths();
  const double rise = gain_from_stall * game_.scale;
  std::vector<std::uint8_t> haven(game_.bounds.size());
  for (std::size_t node = 0; node < worths.size(); ++node) {
    haven[node] = static_cast<std::uint8_t>(worths[node] + rise < worth_of_stalling());
    if (haven[node] != 0) set_worth(node, worths[node] + rise);
  }
  const bool is_found = game_.shrink(haven, budget_, [&](std::size_t index) {
    const Node& node = game_.nodes[index];
    const bool holds = node.choice != nullptr ? find_mix(node) >= worth(index) - least_gain * game_.scale
                                              : stays_in(haven, node, 0);
    if (!holds) set_worth(index, worths[index]);
    return holds;
  });
  for (std::uint8_t& flag : haven) flag = static_cast<std::uint8_t>(flag == 0);
  restore(mixes, haven);
  return is_found;
}

/// Where the sides take turns it ends at the best. Where they choose at once, it may only draw near.
void Strategy::improve() {
  constexpr int most_rounds = 500;
  replies_.assign(game_.nodes.size(), 0);
  meet_best_replies();
  for (int round = 0; round < most_rounds; ++round) {
    if (!improve_mixes() && !start_stalling()) return;
    meet_best_replies();
  }
}

void Strategy::return_to_habit() {
  const std::vector<double> mixes = all_mixes();
  const std::vector<double> worths = all_worths();
  for (std::size_t node = 0; node < worths.size(); ++node) {
    if (game_.nodes[node].choice != nullptr) try_habit(game_.nodes[node], worths[node]);
  }
  const std::vector<std::size_t> replies = replies_;
  for (std::vector<std::uint8_t> trap; all_mixes() != mixes && !(trap = find_trap()).empty();) {
    const std::vector<double> trapped = all_mixes();
    restore(mixes, trap);
    if (all_mixes() == trapped) restore(mixes);
  }
  replies_ = replies;
  if (all_mixes() == mixes) return;
  // In a long fight, losses that no one step shows may add up.
  meet_best_replies();
  const auto is_as_good = [&](double now, double before) {
    return now >= before - 10 * as_good * game_.scale;
  };
  if (std::ranges::equal(all_worths(), worths, is_as_good)) return;
  restore(mixes);
  for (std::size_t node = 0; node < worths.size(); ++node) set_worth(node, worths[node]);
}

void Strategy::settle(bool are_narrow) {
  for (const Node& node : game_.nodes) {
    const std::span<double> mix = mix_of(node);
    if (mix.size() == 1) mix.front() = 1;
    if (mix.size() > 1) try_habit(node, find_mix(node));
  }
  if (are_narrow && find_trap().empty()) return;
  improve();
  return_to_habit();
}

}  // namespace battlecalc::play
