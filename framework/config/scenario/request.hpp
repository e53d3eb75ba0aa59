#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/config/roster/source.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/items.hpp"
#include "framework/config/sources.hpp"

namespace battlecalc {

/// All that a user may say about one fight. Each later part overrides the document.
struct FightRequest {
  Node document{};  ///< The scenario; null when there is no file.
  std::shared_ptr<const Ruleset> ruleset{};
  std::vector<RosterSource> rosters{};   ///< Of two units with one id, the earlier is meant.
  PerSide<std::string> sides{};          ///< In the short form: "archer 7, catapult".
  std::vector<std::string> overrides{};  ///< Each is `PATH=VALUE`.
  /// The caller will fill these sides from a roster. One that is missing or lacks a stat is left empty.
  PerSide<bool> open{};
};

struct LoadedFight {
  Fight fight;
  std::shared_ptr<const Roster> roster{};  ///< The request's, the document's or the ruleset's; may be null.
  std::vector<RosterSource> given_rosters{};  ///< The request's, as they were read for this scenario.
  PerSide<Stats>
      written{};  ///< What was said of each side's first unit, without a roster's stats or defaults.
  PerSide<int> written_count{1, 1};
  PerSide<Gear> written_gear{};
  PerSide<Stats> written_status{};
};

/// Checks a request. Throws BadInput with all its mistakes, each with its place and its `path`.
LoadedFight read_fight(const FightRequest& request, const Sources& sources);

/// A scenario file as a request's document; `-` is standard input. Its paths are relative to
/// `FileAccess::beside(file, encoding)`. For text in hand, use `parse_yaml_keeping_repeats`.
Node load_document(const std::filesystem::path& file, const std::string& encoding = {});

}  // namespace battlecalc
