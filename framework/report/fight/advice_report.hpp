#pragma once

#include <ostream>

#include "framework/analysis/common/fight_details.hpp"
#include "framework/analysis/plan/advice.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// The report of the fight under best play, which opens with the advice. JSON has that of `run`, the options
/// as `columns` and `rows`, and `best_play`. CSV has only the options.
void write_advice(std::ostream& out, const Advice& advice, const Style& style,
                  const FightDetails& details = {});

}  // namespace battlecalc
