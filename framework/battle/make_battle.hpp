#pragma once

#include <memory>
#include <optional>

#include "framework/battle/program/program.hpp"
#include "framework/model/battle.hpp"

namespace battlecalc::battle {

/// A race if it is a duel whose strikes and schedule cannot change, and otherwise a chain.
Battle make_battle(const std::shared_ptr<const Rules>& rules, const Scenario& scenario);

/// The fight as a chain, whether or not it could be a race.
Chain make_chain(const std::shared_ptr<const Rules>& rules, const Scenario& scenario,
                 const ShortCuts& short_cuts = {});

/// The same fight, a step at a time.
Chain make_chain(const Race& race);

/// The attack that `side` would make at the start. Empty when it needs `Context::draw`, or is made of steps.
std::optional<Strike> first_strike(const Rules& rules, const Scenario& scenario, Side side);

}  // namespace battlecalc::battle
