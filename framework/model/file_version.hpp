#pragma once

#include "framework/document/node.hpp"

namespace battlecalc {

/// The newest `version` of a scenario, ruleset or roster that this release reads.
inline constexpr int newest_file_version = 1;

/// Throws Refusal for a newer one, in which nothing else can be trusted to mean what it seems to.
void check_version(const Node& document);

}  // namespace battlecalc
