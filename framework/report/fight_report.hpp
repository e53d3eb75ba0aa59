#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "framework/analysis/common/fight_details.hpp"
#include "framework/config/load.hpp"
#include "framework/model/result.hpp"
#include "framework/report/text_table.hpp"

namespace battlecalc {

/// What a reader is told of one fight, in order. Text, Markdown and the web page only lay it out.
struct FightReport {
  std::string title{};  ///< "Knight v Orc".
  PerSide<std::string> names{};
  PerOutcome<std::string> outcomes{};  ///< "Knight wins", or the game's own words.
  std::string headline{};
  std::string verdict{};
  std::vector<TextTable> tables{};    ///< The outcomes, the ruleset's chosen metrics, then its own tables.
  std::optional<TextTable> spread{};  ///< A small histogram, for where no chart can be drawn.
  std::vector<TextTable> explain{};   ///< One attack of each side, if asked for.
  std::optional<TextTable> log{};     ///< One seeded fight, if asked for.
  std::string method{};               ///< How the figures were found, in a sentence.
  std::vector<std::string> assumptions{};
};

FightReport report_fight(const Fight& fight, const Result& result, const FightDetails& details = {});

/// The result and its report, in any format. CSV has a row for each metric.
void write_fight(std::ostream& out, const Result& result, const FightReport& report, const Style& style);

}  // namespace battlecalc
