#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <ostream>
#include <string>

#include "framework/analysis/common/row_sink.hpp"
#include "framework/report/fight_report.hpp"

namespace battlecalc {

using Json = nlohmann::ordered_json;

/// `ruleset`, `method`, `trials` and `seed` (null when exact), `duration_unit`, `metrics`,
/// `standard_errors`, `intervals` {NAME: [low, high]}, `outcomes` {OUTCOME: {NAME: mean}},
/// `distributions` {NAME: {bins: [{low, high, chance}], omitted}} and `warnings`.
Json json_of(const Result& result);

/// The result's keys, and `report`: {title, names: {attacker, defender}, outcomes: {OUTCOME: words},
/// headline, verdict, tables, explain, log, method, assumptions}.
Json json_of(const Result& result, const FightReport& report);

/// {title, headings: [{text, align}], rows: [[text]], notes}, without any column of bars.
Json json_of(const TextTable& table);

/// {title, columns: [{name, label, quantity}], rows: [{NAME: value}], notes}.
Json json_of(const Table& table);

/// Indented text that ends in a newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

/// The text of `json_of(result, report)`, for callers that need not compile the JSON library.
std::string json_text(const Result& result, const FightReport& report);

/// Writes what `json_of(Table)` holds, a row to a line.
std::unique_ptr<RowSink> make_json_table_writer(std::ostream& out);

}  // namespace battlecalc
