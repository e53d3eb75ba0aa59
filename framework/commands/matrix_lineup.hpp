#pragma once

#include <optional>
#include <vector>

#include "framework/analysis/matrix/entrants.hpp"
#include "framework/commands/core/request.hpp"
#include "framework/config/scenario/request.hpp"

namespace battlecalc::commands {

struct Lineup {
  Fight fight;  ///< For its rules and settings.
  PerSide<std::vector<Entrant>> entrants{};
};

/// The option `budget`, if it was given. Throws BadInput if it is below 0.
std::optional<double> budget_of(const Request& request);

/// A roster's units in place of a side. Each is given all that was said of the side if that was no whole
/// unit, and otherwise only what `set` said.
std::vector<Entrant> entrants_for(const Request& request, const LoadedFight& loaded, const Roster& roster,
                                  Side side);

/// Who plays whom, from the scenario, rosters and options that `matrix` was given.
Lineup read_lineup(const Request& request);

}  // namespace battlecalc::commands
