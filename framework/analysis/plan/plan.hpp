#pragma once

#include "framework/config/load.hpp"
#include "framework/ruleset/planner.hpp"

namespace battlecalc {

struct PlannedFight {
  Fight given;
  Plan plan;
  Result result;  ///< That of `run` on `plan.scenario`.

  Fight as_planned() const {
    Fight fight = given;
    fight.scenario = plan.scenario;
    return fight;
  }
};

/// The ruleset's planner. Throws BadInput if it has none.
const Planner& planner_of(const Ruleset& ruleset);

/// Finds the best plan, and works out its fight. `options` holds any of the planner's, by their own
/// names; the rest keep their defaults. Throws BadInput for one that the planner does not have.
PlannedFight plan_fight(const Fight& fight, const Stats& options = {});

}  // namespace battlecalc
