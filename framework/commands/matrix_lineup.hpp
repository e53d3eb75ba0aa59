#pragma once

#include <vector>

#include "framework/analysis/matrix/entrants.hpp"
#include "framework/commands/core/request.hpp"

namespace battlecalc::commands {

struct Lineup {
  Fight fight;  ///< For its rules and settings.
  PerSide<std::vector<Entrant>> entrants{};
};

/// Who plays whom, from the scenario, rosters and options that `matrix` was given.
Lineup read_lineup(const Request& request);

}  // namespace battlecalc::commands
