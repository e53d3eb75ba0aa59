#pragma once

#include <string_view>

/// Each target takes any bytes as far as they go, and says whether that was to a result. A clear refusal is
/// fine. Any other exception is a fault, as is a result that breaks a promise.
namespace battlecalc::fuzz {

/// Up to three lines: a formula for the damage, one for the hit, and one that they may call `x`.
bool formula(std::string_view input);

/// A scenario, or a ruleset with its example.
bool scenario(std::string_view input);

/// A line with a file's name, a line with a ruleset's name, and then the roster.
bool roster(std::string_view input);

}  // namespace battlecalc::fuzz
