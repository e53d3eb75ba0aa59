#pragma once

#include "framework/commands/api/library.hpp"
#include "framework/report/json.hpp"

namespace battlecalc::commands {

/// {rulesets: [{name, summary, duel}], first, starter}.
Json catalogue_of(const Library& library);

/// All that the page needs to build a game's forms.
Json form_of(const Ruleset& ruleset);

/// A fight as a form holds it: each side a list, each value as text, and none that goes without saying.
Json entries_of(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings = {});

}  // namespace battlecalc::commands
