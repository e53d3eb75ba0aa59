#pragma once

#include <optional>
#include <ostream>

#include "framework/analysis/best/best.hpp"
#include "framework/analysis/matrix/ranking.hpp"
#include "framework/analysis/mechanics/mechanics.hpp"
#include "framework/analysis/solve/solve.hpp"
#include "framework/report/json.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// `games` {NAME: title}, then `policies`, `measures` and `curves`, each a table.
Json json_of(const Mechanics& mechanics);

/// `for`, `target`, `reached`, `bound` (`least` or `greatest`), `value` and `neighbour`, then the keys
/// of its evidence table.
Json json_of(const Solution& solution);

/// The table of `compare`. People get the scenarios as columns and, if `terse`, no line that says nothing.
void write_comparison(std::ostream& out, const Table& comparison, const Style& style, bool terse);

/// The same as one terse table, with every scenario in it.
TextTable comparison_table(const Table& comparison);

/// CSV has a row for each game, with its rules, its measures and its curve.
void write_mechanics(std::ostream& out, const Mechanics& mechanics, const Style& style);

void write_solution(std::ostream& out, const Solution& solution, const Style& style);

/// JSON has `side`, `goal` {metric, label, direction}, `budget`, `exhaustive`, `choices` and `best`: [{gear
/// or units, cost, behind, tied, method, metrics, standard_errors}], then the keys of its table.
void write_best(std::ostream& out, const BestChoices& best, std::optional<double> budget, const Style& style);

/// The JSON of a ranking, with its `cycles`. Given the `matchups`, it is theirs, with the `ranking` as a key.
std::string json_text(const Ranking& ranking, const Table* matchups, const Style& style);
std::string json_text(const Mechanics& mechanics, const Style& style = {});
std::string json_text(const Solution& solution, const Style& style);
std::string json_text(const BestChoices& best, std::optional<double> budget, const Style& style);

}  // namespace battlecalc
