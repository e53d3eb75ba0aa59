#pragma once

#include <cstdint>

#include "framework/model/result.hpp"
#include "framework/model/settings.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// Works out one fight. Throws Refusal past a limit, and BadInput if a rule has no value for these stats.
Result run(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings = {});

/// One fight, sampled with this seed. Best play is found as `run` would find it with these settings.
FightLog log_fight(const Ruleset& ruleset, const Scenario& scenario, std::uint64_t seed,
                   const Settings& settings = {});

}  // namespace battlecalc
