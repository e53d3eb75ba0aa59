#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/config/roster/source.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// The units of `source`, as `ruleset` reads them; each has an id and a name. A row with mistakes
/// goes to `bad_rows`; BadInput is thrown for those of the file or its map, or if no row is sound.
/// An entry with the schema's `group_key` is a group: its value is a side in the short form,
/// of units from this roster or the ruleset's own. Unused columns are named in one of `notes`.
Roster make_roster(const RosterSource& source, const Ruleset& ruleset, std::vector<std::string>& notes);

/// Throws BadInput with the mistakes of the roster's bad rows, if it has any.
void throw_if_bad_rows(const Roster& roster);

/// The end of the note that says which rows were left out for their mistakes, or "".
std::string about_bad_rows(const Roster& roster);

/// As `NameIndex` finds it. Throws BadInput for none, or with the candidates.
const Unit& find_unit(const Roster& roster, std::string_view name);

/// `first`, and the entries of `second` whose ids it has not taken.
Roster joined(Roster first, const Roster& second);

/// `own`, and whatever of the ruleset's built-in roster it does not replace.
Roster with_built_in(Roster own, const Ruleset& ruleset);

/// What a roster's unit costs. A `cost` column is kept even where the ruleset has no such stat.
std::optional<double> cost_of(const Schema& schema, const Unit& unit);

/// A roster's unit made ready to fight, with `changes` and then the defaults. Throws BadInput if it
/// lacks a stat. Call `check_scenario` once both sides stand.
Unit complete_unit(const Schema& schema, const Unit& unit, const Stats& changes = {});

}  // namespace battlecalc
