#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace battlecalc {

/// The form in which names are compared: case folded, trimmed, with space and `-` as `_`.
std::string fold_name(std::string_view name);

/// The insertions, deletions, changes and swaps of neighbours that turn one into the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// "; did you mean 'attack'?" for the nearest of `known`, or "" when none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> known);

}  // namespace battlecalc
