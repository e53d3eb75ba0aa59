#pragma once

#include "framework/commands/api/library.hpp"
#include "framework/report/json.hpp"

namespace battlecalc::commands {

/// The games on offer, as the page first lists them.
Json catalogue_of(const Library& library);

/// All that the page needs to build a game's forms. `source` is its YAML, if it has any.
Json form_of(const Ruleset& ruleset, std::string_view source);

/// The units and groups of a roster, as a form offers them.
Json roster_of(const Ruleset& ruleset, const Roster& roster);

}  // namespace battlecalc::commands
