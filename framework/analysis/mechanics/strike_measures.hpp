#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "framework/model/settings.hpp"
#include "framework/model/strike.hpp"

namespace battlecalc {

/// The shares of one attack's variance that each source of chance causes. They sum to 1.
struct VarianceShares {
  double misses;
  double crits;
  double roll;
};

/// By the law of total variance: between missing and landing, then between ordinary and critical,
/// then within those. Empty when the damage never varies.
std::optional<VarianceShares> variance_shares(const Strike& strike);

struct AttacksToKill {
  double mean;
  double variance;
};

/// The count of these strikes that fells a unit of this health. Throws BadInput if none does.
AttacksToKill attacks_to_kill(const Strike& strike, double health, Settings settings);

/// How the falls of a curve at even steps change: `linear`, `diminishing`, `increasing`, or `none` if it
/// never falls. A cap or a floor is no bend, so flat ends and the falls that may be partial are left out.
std::string_view kind_of_returns(std::span<const double> curve);

}  // namespace battlecalc
