#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "framework/config/roster/source.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// For each schema, how many of its stats other than the cost the source has a column for, anywhere.
std::vector<std::size_t> count_stats_named(const RosterSource& source,
                                           std::span<const Schema* const> schemas);

/// The text of a map for the user to edit: each column of the source's units with a sample of its values, and
/// a guess at its stat. `ruleset` is how the map names the game; if that is empty, `schema` may be too.
std::string first_map(const RosterSource& source, const Schema& schema, const std::string& ruleset);

}  // namespace battlecalc
