#pragma once

#include <string>

namespace battlecalc {

/// A number for people: whole numbers in full, others to about four figures, with no trailing zeros.
std::string format_number(double value);

/// A chance for people, as `58.98%`. It is `0%` or `100%` only when exactly that.
std::string format_chance(double chance);

}  // namespace battlecalc
