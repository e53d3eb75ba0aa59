#pragma once

#include "framework/config/roster/name_index.hpp"
#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

struct ShortForm {
  std::vector<Node> maps{};           ///< One for each unit or group. Their values are not yet checked.
  std::vector<std::string> doubts{};  ///< Where a number may be a count. The maps take it for health.
};

/// Spells out text such as "archer 7, catapult" as the maps that a scenario would hold. A part with a mistake
/// adds a problem at `path`, and no map. "4 goblin" is one map with a `count` if `has_counts`, and otherwise
/// four maps.
ShortForm read_short_form(const Node& text, const Schema& schema, const RosterIndex& roster,
                          const std::string& path, Problems& problems, bool has_counts = false);

}  // namespace battlecalc
