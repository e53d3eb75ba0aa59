#pragma once

#include <span>
#include <vector>

#include "framework/battle/rules/chooser.hpp"

namespace battlecalc::battle {

/// Who goes first when nothing else decides. The first three are the values of `Turn`.
enum class Ties { attacker, defender, together, coin, alternate };

/// A unit's place in an order of turns.
struct Seat {
  int unit;
  bool joins = false;  ///< It is tied with the one before it, and so acts at once or alternates with it.
};

struct Initiative {
  int unit;
  Side side;
  double value;
  int rank;  ///< Among equals.
};

/// Puts units in order, the highest first. `units` come in listed order, and are left in any.
void order_units(std::span<Initiative> units, Ties ties, Chooser& chooser, std::vector<Seat>& order);

/// Adds the turns of one part of a round to `queue`. `turns` is by unit. With `groups`, seats that join act
/// at once.
void queue_turns(std::span<const Seat> order, std::span<const int> turns, bool interleave, bool groups,
                 std::vector<Seat>& queue);

/// Every way that independent rolls can rank.
struct Rankings {
  std::vector<double> chances;
  std::vector<std::vector<double>> values;  ///< In place of each roll: a small number that ranks the same.
};

/// Throws Refusal if there are too many.
Rankings rankings_of(std::span<const Distribution> rolls, Chooser& chooser);

}  // namespace battlecalc::battle
