#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "battlecalc/analysis/row_sink.hpp"
#include "battlecalc/analysis/shard.hpp"
#include "battlecalc/config/load.hpp"

namespace battlecalc {

/// One side of a matchup.
struct Entrant {
  std::string name;
  std::vector<Unit> units;
};

/// A roster's groups where it has any and `side` is the defender, and otherwise its units.
std::vector<Entrant> entrants_of(const Roster& roster, Side side);

/// One side of a fight, as it stands.
Entrant entrant_of(const Fight& fight, Side side);

struct MatrixRequest {
  PerSide<std::vector<Entrant>> entrants{};
  std::vector<std::string> metrics{};  ///< Names, or `all`. The ruleset's usual few when empty.
  std::string rank{};                  ///< The metric to rank by, which comes first. Else it is the first.
  bool reverse = false;                ///< Rank the worst for the attacker first.
  bool both_orders = false;  ///< Average each matchup with the one in which the sides change places.
  Shard shard{};
  std::int64_t max_rows = max_grid_rows;
};

/// Plays each attacker against each defender, under the fight's rules and settings.
/// A row for each matchup: `attacker`, `defender`, then the `figure_columns` of the metrics.
void matrix(const Fight& fight, const MatrixRequest& request, RowSink& matchups);

/// Ranks the attackers by their means over the defenders or, if there is one attacker, its opponents.
/// The columns are `rank`, `unit`, `cost` and `worth_for_cost` where units have a cost, `dominated_by`
/// where both sides are many, then the `figure_columns`. `matchups`, if given, gets the rows of `matrix`.
Table rank_matrix(const Fight& fight, const MatrixRequest& request, RowSink* matchups = nullptr);

}  // namespace battlecalc
