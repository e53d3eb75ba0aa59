#pragma once

#include <ostream>

#include "battlecalc/report/style.hpp"
#include "battlecalc/ruleset/ruleset.hpp"

namespace battlecalc {

/// A ruleset's manual, as text or Markdown: its rules in words, stats, metrics and assumptions.
void write_description(std::ostream& out, const Ruleset& ruleset, const Style& style);

}  // namespace battlecalc
