#pragma once

#include <span>
#include <vector>

#include "framework/policy/combat/chooser.hpp"

namespace battlecalc::combat {

/// Who goes first when nothing else decides. The first three are the values of `Turn`.
enum class Ties { attacker, defender, together, coin };

/// A unit's place in an order of turns.
struct Seat {
  int unit;
  bool joins = false;  ///< It acts at once with the one before it.
};

struct Initiative {
  int unit;
  double value;
};

/// Puts units in order, the highest first. `units` come in listed order, and are left in any.
void order_units(std::span<Initiative> units, Ties ties, int first_defender, Chooser& chooser,
                 std::vector<Seat>& order);

/// Adds the turns of one part of a round to `queue`. `turns` is by unit.
void queue_turns(std::span<const Seat> order, std::span<const int> turns, bool interleave,
                 std::vector<Seat>& queue);

/// Every way that independent rolls can rank.
struct Rankings {
  std::vector<double> chances;
  std::vector<std::vector<double>> values;  ///< In place of each roll: a small number that ranks the same.
};

/// Throws Refusal if there are too many.
Rankings rankings_of(std::span<const Distribution> rolls, Chooser& chooser);

}  // namespace battlecalc::combat
