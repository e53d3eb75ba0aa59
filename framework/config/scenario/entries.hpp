#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// Whether its sides may be entries with counts, tactics and waves: true of every ruleset with a duel.
bool fights_battles(const Ruleset& ruleset);

/// Why a ruleset that fights no battles takes no `key`.
std::string no_battles(const Schema& schema, std::string_view key);

/// An entry's `count`. Null where the ruleset fights no battles, or has a stat of that name.
const Field* count_field(const Ruleset& ruleset);

/// A side's tactics. Its names are those of each `Pick`, and `best`.
const Field& tactics_field();
std::optional<Value> tactics_in(const Scenario& scenario, Side side);
void set_tactics(Scenario& scenario, Side side, const Value& tactics);
inline constexpr std::string_view goal_help = "The metric that best play is for; attacker_score unless given";

/// `attacker`, or `attacker.2` where a side's entries have to be told apart.
std::string entry_path(const Schema& schema, Side side, std::size_t entry, std::size_t entries);

/// The mistakes that no single value shows: a side or wave with no unit, and those that only the ruleset
/// can see. Each has its `path`. Throws Refusal for a side that is past the limit.
std::vector<Problem> scenario_problems(const Ruleset& ruleset, const Scenario& scenario);

/// Throws BadInput with any of those, for a scenario that was changed since it was read.
void check_scenario(const Ruleset& ruleset, const Scenario& scenario);

}  // namespace battlecalc
