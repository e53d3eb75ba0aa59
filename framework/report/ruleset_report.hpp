#pragma once

#include <ostream>

#include "framework/report/style.hpp"
#include "framework/ruleset/registry.hpp"

namespace battlecalc {

/// Each ruleset's name and summary.
Table list_rulesets(const Registry& registry);

/// A ruleset's manual: its rules in words, stats, metrics and assumptions. As JSON it is the JSON Schema
/// of its scenarios, and as CSV a row for each stat and rule.
void write_description(std::ostream& out, const Ruleset& ruleset, const Style& style);

}  // namespace battlecalc
