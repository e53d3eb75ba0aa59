#pragma once

#include "framework/engine/budget.hpp"
#include "framework/engine/course.hpp"
#include "framework/engine/findings.hpp"

namespace battlecalc {

/// Each throws Refusal, with the reason, when it cannot give an exact answer within the budget.
Findings solve_race(const Course& course, const Settings& settings, Budget& budget);
Findings solve_chain(const Chain& chain, const Settings& settings, Budget& budget);

}  // namespace battlecalc
