#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "framework/document/node.hpp"

namespace battlecalc {

/// What keeps `text` from being JSON, if anything. Comments, NaN, Infinity, trailing commas and a line break
/// in place of a comma are allowed. Throws Refusal if it is past a limit, at little cost in time or memory.
std::optional<Problem> json_mistake(std::string_view text, const std::string& file);

/// The tree of a text that has no `json_mistake`. Repeated keys are kept.
Node parse_json(std::string_view text, const std::string& file);

}  // namespace battlecalc
