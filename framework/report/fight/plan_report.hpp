#pragma once

#include <ostream>

#include "framework/analysis/plan/plan.hpp"
#include "framework/report/json.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// The report of the planned fight, which opens with the order and who stays home.
FightReport report_plan(const PlannedFight& planned, const FightDetails& details = {});

/// The JSON of `run` on the planned fight, and `plan`: {goal, search, exhaustive, order, stay_home}.
/// Each list holds {position (from 1, in the list as given), unit (its id or null), label, changes}.
Json json_of(const PlannedFight& planned, const FightDetails& details = {});

/// In any format. CSV has a row for each unit of the plan.
void write_plan(std::ostream& out, const PlannedFight& planned, const Style& style,
                const FightDetails& details = {});

}  // namespace battlecalc
