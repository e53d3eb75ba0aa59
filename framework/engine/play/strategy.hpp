#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "framework/engine/play/subgame.hpp"

namespace battlecalc::play {

/// One side's mixes in a subgame, and what they ensure it against the other side's best replies. Here a
/// worth is the side's own, so the defender's is the negative of an upper bound.
class Strategy {
 public:
  Strategy(Subgame& game, Side side, Budget& budget) : game_(game), side_(side), budget_(budget) {}

  /// Sets the node's mix to the best for one step, and gives what that ensures.
  double find_mix(const Subgame::Node& node);

  /// Sets every mix, with the habit wherever that is as good. Unless the bounds `are_narrow` already and
  /// those mixes make progress, it also sets the side's bounds.
  void settle(bool are_narrow);

 private:
  using Node = Subgame::Node;

  double worth(std::size_t state) const {
    return side_ == Side::attacker ? game_.bounds[state].low : -game_.bounds[state].high;
  }
  void set_worth(std::size_t state, double worth);
  double worth_of_stalling() const;
  std::span<double> mix_of(const Node& node) const;
  std::uint32_t after(const Node& node, std::size_t way, std::size_t reply) const;
  std::size_t replies_to(const Node& node) const { return node.choice->ways[opponent(side_)]; }
  double worth_against(const Node& node, std::size_t reply) const;
  /// Calls `visit` with each state that follows, given the other side's reply, and its chance.
  void each_step(const Node& node, std::size_t reply,
                 const std::invocable<std::uint32_t, double> auto& visit) const;
  bool stays_in(const std::vector<std::uint8_t>& set, const Node& node, std::size_t reply) const;
  bool try_habit(const Node& node, double best);
  std::vector<double> all_mixes() const;
  std::vector<double> all_worths() const;
  void restore(const std::vector<double>& mixes, const std::vector<std::uint8_t>& where = {});

  std::vector<std::uint8_t> find_trap();
  void work_out_worths();
  bool improve_replies();
  void meet_best_replies();
  bool improve_mixes();
  bool start_stalling();
  void improve();
  void return_to_habit();

  Subgame& game_;
  Side side_;
  Budget& budget_;
  std::vector<std::size_t> replies_;  ///< The other side's way, by node.
};

}  // namespace battlecalc::play
