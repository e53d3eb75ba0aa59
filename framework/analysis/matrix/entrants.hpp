#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/config/load.hpp"

namespace battlecalc {

/// One side of a matchup.
struct Entrant {
  std::string name;
  std::vector<Unit> units{};
  std::optional<double> cost{};
  std::string problem{};  ///< Why it cannot fight, if it cannot.
  bool is_unit = false;   ///< It is one of a roster's units, of which a budget may buy several.
  int bought = 1;
};

/// A roster's groups where it has any and `side` is the defender, and otherwise its units.
/// Every unit takes the `changes`.
std::vector<Entrant> entrants_of(const Schema& schema, const Roster& roster, Side side,
                                 const Stats& changes = {});

/// One side of a fight, as it stands.
Entrant entrant_of(const Fight& fight, Side side);

}  // namespace battlecalc
