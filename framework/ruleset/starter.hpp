#pragma once

#include <string>
#include <string_view>

namespace battlecalc {

/// A small, working ruleset file called `name`, with comments that say what to change.
std::string starter_ruleset(std::string_view name);

}  // namespace battlecalc
