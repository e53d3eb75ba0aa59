#pragma once

#include <optional>
#include <string_view>

#include "framework/document/node.hpp"

namespace battlecalc {

/// The newest `version` of a scenario, ruleset or roster that this release reads, and the one that it writes.
inline constexpr int newest_file_version = 2;

/// Ends the message for what is a mistake now, and was not in the first format.
inline constexpr std::string_view or_the_old_reading = "; 'version: 1' in the file keeps the old reading";

/// Empty where a file states none.
using FileVersion = std::optional<int>;

/// Throws Refusal for a newer one, in which nothing else can be trusted to mean what it seems to.
FileVersion version_of(const Node& document);

}  // namespace battlecalc
