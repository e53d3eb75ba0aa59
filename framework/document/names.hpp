#pragma once

#include <span>
#include <string>
#include <string_view>

namespace battlecalc {

/// The form in which names are compared: case folded, trimmed, with space and `-` as `_`.
std::string fold_name(std::string_view name);

/// "; did you mean 'attack'?" for the nearest of `known`, or "" when none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> known);

}  // namespace battlecalc
