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
  std::string game{};
  PerSide<std::string> names{};
  PerSide<std::vector<int>> waves{};   ///< That of each entry, from 0.
  PerOutcome<std::string> outcomes{};  ///< "Knight wins", or the game's own words.
  std::string headline{};
  std::string verdict{};
  std::vector<Working> key_figures{};  ///< The game's own metrics of the whole fight, in words.
  std::vector<TextTable>
      tables{};  ///< A battle's entries, the outcomes, the chosen metrics, and the ruleset's own.
  std::vector<TextTable> histograms{};  ///< Small ones, for where no chart can be drawn.
  std::vector<MetricInfo> charted{};    ///< The game's own metrics that have one of those.
  std::vector<TextTable> explain{};     ///< One attack of each side, if asked for.
  std::optional<TextTable> log{};       ///< One seeded fight, if asked for.
  std::optional<FightLog> steps{};      ///< The same with its units, even in a duel, and whole sentences.
  std::string method{};                 ///< How the figures were found, in a sentence.
  std::vector<std::string> assumptions{};
};

/// What people call a game.
std::string game_title(const Schema& schema);

FightReport report_fight(const Fight& fight, const Result& result, const FightDetails& details = {});

/// The warnings that are left to tell once a result has been written.
std::vector<std::string> warnings_beside(const Result& result, const Style& style);

/// The result and its report, in any format. CSV has a row for each metric.
void write_fight(std::ostream& out, const Result& result, const FightReport& report, const Style& style);

}  // namespace battlecalc
