#pragma once

#include "framework/commands/api/library.hpp"
#include "framework/report/json.hpp"

namespace battlecalc::commands {

/// The games on offer, as the page first lists them.
Json catalogue_of(const Library& library);

/// `ruleset`, with these units ahead of its built-in ones.
Ruleset with_own_units(Ruleset ruleset, const Roster& own);

/// All that the page needs to build a game's forms. `source` is its YAML, if it has any. Its example may name
/// the units of `own`.
Json form_of(const Ruleset& ruleset, std::string_view source, const Roster& own);

/// The units and groups of a roster, as a form offers them.
Json roster_of(const Ruleset& ruleset, const Roster& roster);

}  // namespace battlecalc::commands
