#pragma once

#include <ostream>

#include "framework/analysis/mechanics/mechanics.hpp"
#include "framework/analysis/solve/solve.hpp"
#include "framework/report/json.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// {policies, measures, curves}, each a table.
Json json_of(const Mechanics& mechanics);

/// `for`, `target`, `reached`, `bound` (`least` or `greatest`), `value` and `neighbour`, then the keys
/// of its evidence table.
Json json_of(const Solution& solution);

/// The table of `compare`. People get the scenarios as columns and, if `terse`, no line that says nothing.
void write_comparison(std::ostream& out, const Table& comparison, const Style& style, bool terse);

/// CSV has a row for each game, with its rules, its measures and its curve.
void write_mechanics(std::ostream& out, const Mechanics& mechanics, const Style& style);

void write_solution(std::ostream& out, const Solution& solution, const Style& style);

/// The JSON of a matrix's matchups, with its `ranking` as one more key.
std::string json_text(const Table& matchups, const Table& ranking);
std::string json_text(const Mechanics& mechanics);
std::string json_text(const Solution& solution);

}  // namespace battlecalc
