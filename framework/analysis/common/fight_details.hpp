#pragma once

#include <optional>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/model/result.hpp"

namespace battlecalc {

/// What a report may show of a fight beyond its result.
struct FightDetails {
  std::optional<PerSide<std::vector<Working>>> attacks{};  ///< How one attack of each side is worked out.
  std::optional<FightLog> log{};                           ///< Sampled with the seed of the fight's settings.
};

struct DetailsWanted {
  bool explain = false;
  bool log = false;
};

FightDetails details_of(const Fight& fight, DetailsWanted wanted);

}  // namespace battlecalc
