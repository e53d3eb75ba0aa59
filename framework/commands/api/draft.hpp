#pragma once

// A fight as a form holds it: each side a list, each value as text, and none that goes without saying.

#include <span>
#include <vector>

#include "framework/config/scenario/written.hpp"
#include "framework/report/json.hpp"

namespace battlecalc::commands {

/// The values that differ from those in `implied`.
Json values_json(std::span<const Field> fields, const Stats& values, const Stats& implied = {});

Json entries_json(const Ruleset& ruleset, const std::vector<Unit>& units);

Json items_json(const Schema& schema, const Items& items);

Json draft_json(const Ruleset& ruleset, const WrittenScenario& written, const Settings& settings = {});

}  // namespace battlecalc::commands
