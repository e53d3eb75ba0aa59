#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "framework/battle/program/program.hpp"

namespace battlecalc::battle {

/// Puts the turns of a round, or of an instant, on a machine's stack.
class Turns {
 public:
  explicit Turns(Machine& machine);

  /// On the stack a seat is twice its unit, and 1 more if it joins the one before it.
  static int unit_in(double seat) { return static_cast<int>(seat) >> 1; }
  static bool joins(double seat) { return seat > 0 && static_cast<int>(seat) % 2 == 1; }

  [[gnu::always_inline]] bool has_turn(int unit) const {
    const Board::Tag& tag = board_.tag(unit);
    return (tag.post & posts_[static_cast<std::size_t>(tag.entry)]) != 0;
  }
  /// Draws the order that holds for a whole wave.
  void hold_order();
  void push_round();
  /// Those whose clocks have come to this time.
  void push_instant(double instant);
  /// Sets a unit's clock for its next turn.
  void wind(int unit, const Operand& interval);

 private:
  const std::vector<Seat>& order_of_round();
  void draw_order(std::vector<Seat>& order, bool has_everyone);
  void draw_initiative();
  void push_alternated(std::span<const Seat> order);

  void plan_round();
  void queue_asked_order();
  const Rounds& asked_rounds(int attacker, int defender);
  void push(std::span<const Seat> seats);

  Machine& machine_;
  const Board& board_;
  std::vector<std::uint16_t> posts_;             ///< By entry: where its units have turns.
  bool has_one_each_;                            ///< Every unit has one turn in every round.
  bool has_fixed_order_;                         ///< Neither chance nor the state decides who goes first.
  std::vector<std::vector<Seat>> fixed_orders_;  ///< By wave.
  /// The seats of a round in which no more than who has a turn decides them.
  struct KnownRound {
    std::pair<int, std::uint64_t> key{-1, 0};  ///< The wave, and a bit for each unit.
    std::vector<double> seats;
  };
  std::vector<KnownRound> known_rounds_;  ///< Each is kept until another takes its place.
  std::map<std::vector<int>, Rankings> rankings_;
  std::map<std::pair<int, int>, Rounds> fixed_rounds_;
  // Scratch, kept so that a round allocates nothing.
  Rounds asked_;
  std::vector<Initiative> initiatives_;
  std::vector<Seat> order_;
  std::vector<Seat> queue_;

  std::vector<int> turns_;
};

}  // namespace battlecalc::battle
