#include <algorithm>

#include "framework/document/text.hpp"
#include "framework/report/fight/fight_report.hpp"
#include "framework/report/json.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc {
namespace {

Cell cell_if_defined(std::optional<double> number) { return number ? Cell{*number} : Cell{}; }

Table table_of_metrics(const Result& result) {
  Table table{.columns = {{"metric"},
                          {"value"},
                          {"standard_error"},
                          {"interval_low"},
                          {"interval_high"},
                          {"ruleset"},
                          {"method"},
                          {"duration_unit"}}};
  for (const auto& [name, value, standard_error, interval] : result.metrics) {
    table.rows.push_back({name, cell_if_defined(value), cell_if_defined(standard_error),
                          interval ? Cell{interval->low} : Cell{}, interval ? Cell{interval->high} : Cell{},
                          result.ruleset, std::string{name_of(result.method)}, result.duration_unit});
  }
  return table;
}

std::string report_text(const Result& result, const FightReport& report, const Style& style) {
  const bool is_markdown = style.format == Format::markdown;
  const std::string title = report.title + " (" + result.ruleset + ")";
  const std::string headline = strong_block(report.headline, style);
  const std::string verdict = plain_block(report.verdict, style);

  // A document has a title and carries its warnings. A terminal starts with the answer, and has them already.
  std::vector<std::string> blocks{headline + verdict};
  for (const std::string& warning : result.first_warnings)
    blocks.front() += plain_block(capitalised(warning), style);
  if (is_markdown) {
    blocks = {title_block(title, style), headline, verdict, list_block("Warnings", result.warnings, style)};
  }
  for (const TextTable& table : report.tables) blocks.push_back(table_block(table, style));
  for (const TextTable& table : report.histograms) blocks.push_back(table_block(table, style));
  for (const TextTable& table : report.explain) blocks.push_back(table_block(table, style));
  if (report.log) blocks.push_back(table_block(*report.log, style));
  blocks.push_back(list_block("Assumptions", report.assumptions, style));
  blocks.push_back(
      faint_block((is_markdown ? "" : "Ruleset: " + result.ruleset + ". ") + report.method, style));
  return join_blocks(blocks);
}

}  // namespace

std::vector<std::string> warnings_beside(const Result& result, const Style& style) {
  std::vector<std::string> warnings = result.warnings;
  if (style.format != Format::text) return warnings;
  std::erase_if(warnings,
                [&](const std::string& each) { return std::ranges::count(result.first_warnings, each) > 0; });
  return warnings;
}

void write_fight(std::ostream& out, const Result& result, const FightReport& report, const Style& style) {
  if (style.format == Format::csv) {
    write_table(out, table_of_metrics(result), style);
  } else {
    out << (style.format == Format::json ? json_text(result, report, style)
                                         : report_text(result, report, style));
  }
}

}  // namespace battlecalc
