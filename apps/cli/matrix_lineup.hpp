#pragma once

#include <vector>

#include "apps/cli/invocation.hpp"
#include "framework/analysis/matrix/entrants.hpp"

namespace battlecalc::cli {

struct Lineup {
  Fight fight;  ///< For its rules and settings.
  PerSide<std::vector<Entrant>> entrants{};
};

/// Who plays whom, from the scenario, rosters and options that `matrix` was given.
Lineup read_lineup(Invocation& call);

}  // namespace battlecalc::cli
