#pragma once

#include "framework/config/roster/name_index.hpp"
#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// Spells out text such as "archer 7, catapult" as the maps that a scenario would hold, one for each unit
/// or group. Values are not yet checked. A part with a mistake adds a problem at `path`, and no map.
/// "4 goblin" is one map with a `count` if `has_counts`, and otherwise four maps.
std::vector<Node> read_short_form(const Node& text, const Schema& schema, const RosterIndex& roster,
                                  const std::string& path, Problems& problems, bool has_counts = false);

}  // namespace battlecalc
