#pragma once

#include <ostream>

#include "battlecalc/analysis/mechanics.hpp"
#include "battlecalc/analysis/solve.hpp"
#include "battlecalc/report/json.hpp"
#include "battlecalc/report/style.hpp"

namespace battlecalc {

/// {policies, measures, curves}, each a table.
Json json_of(const Mechanics& mechanics);

/// `for`, `target`, `reached`, `bound` (`least` or `greatest`), `value` and `neighbour`, then the keys
/// of its evidence table.
Json json_of(const Solution& solution);

void write_mechanics(std::ostream& out, const Mechanics& mechanics, const Style& style);
void write_solution(std::ostream& out, const Solution& solution, const Style& style);

}  // namespace battlecalc
