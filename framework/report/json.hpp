#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <ostream>
#include <string>

#include "framework/analysis/common/row_sink.hpp"
#include "framework/report/fight/fight_report.hpp"

namespace battlecalc {

using Json = nlohmann::ordered_json;

/// `ruleset`, `method`, `trials` and `seed` (null when exact), `duration_unit`, `metrics`,
/// `standard_errors`, `intervals` {NAME: [low, high]}, `outcomes` {OUTCOME: {NAME: mean}},
/// `distributions` {NAME: {bins: [{low, high, chance}], omitted, percentiles}}, `warnings`, and for a ruleset
/// with a duel `units` {SIDE: [{name, count, survivors, health_left, damage_dealt, actions: {NAME: mean}}]}.
Json json_of(const Result& result);

/// The result's keys, with each entry's `wave`; `game`; `log` {units: [{name, side, health}], steps: [{time,
/// unit, words, health: [one for each unit]}], outcome} if there is one; and `report`: {title, names,
/// outcomes: {OUTCOME: words}, headline, verdict, key_figures, tables, explain, log, method, assumptions}.
Json json_of(const Result& result, const FightReport& report);

Json json_of(const Standing& standing);

/// {title, headings: [{text, align}], rows: [[text]], notes}, without any column of bars.
Json json_of(const TextTable& table);

/// {title, columns: [{name, label, quantity, unit, better, help, change}], rows: [{NAME: value}], notes}.
Json json_of(const Table& table);

/// `json`, after the `ruleset` and `game` of the style if it has them, and with all its `warnings`.
Json as_an_answer(Json json, const Style& style);

/// Indented text that ends in a newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

/// The text of `json_of(result, report)`, for callers that need not compile the JSON library.
std::string json_text(const Result& result, const FightReport& report, const Style& style = {});

/// Writes what `json_of(Table)` holds, a row to a line.
std::unique_ptr<RowSink> make_json_table_writer(std::ostream& out, const Style& style);

}  // namespace battlecalc
