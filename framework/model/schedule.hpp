#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "framework/chance/probability.hpp"
#include "framework/model/side.hpp"

namespace battlecalc {

/// Seconds as whole ticks, so that three intervals of 0.6 end exactly with one of 1.8.
class Time {
 public:
  static constexpr std::int64_t ticks_per_second = 1'000'000'000;
  static constexpr double max_seconds = 1e6;

  Time() = default;
  /// Rounds to the nearest tick. Throws BadInput outside 0 to `max_seconds`.
  static Time seconds(double seconds);

  std::int64_t ticks() const { return ticks_; }
  /// As it was given, so that the engines can tell that three thirds of a second make one.
  double in_seconds() const { return seconds_; }

 private:
  std::int64_t ticks_ = 0;
  double seconds_ = 0;
};

/// Who strikes in one turn. `both` strike at once, so both may fall.
enum class Turn { attacker, defender, both };

constexpr Turn turn_of(Side side) { return side == Side::attacker ? Turn::attacker : Turn::defender; }
constexpr bool strikes_in(Turn turn, Side side) { return turn == Turn::both || turn == turn_of(side); }

/// Turns in an order that repeats.
struct Rounds {
  static constexpr std::size_t max_turns = 10'000;
  using Order = std::vector<Turn>;

  std::vector<Weighted<Order>> orders;  ///< More than one when chance decides the initiative.
  bool drawn_each_round = false;        ///< Otherwise the first draw holds for the whole fight.
  bool counts_turns = false;            ///< The duration counts turns, not rounds.
  std::optional<std::int64_t> limit{};  ///< The fight stops after this many rounds.
};

/// Each side attacks by its own clock.
struct Timed {
  PerSide<Time> interval;
  PerSide<Time> first{};
  Turn first_at_a_tie = Turn::attacker;
  std::optional<Time> limit{};  ///< Attacks at this instant still count.
};

/// Who strikes when, and when the fight is over.
struct Schedule {
  std::variant<Rounds, Timed> timing;
  std::string unit;  ///< Of the duration, in the plural: "rounds".
  PerSide<bool> never_falls{};
};

}  // namespace battlecalc
