#pragma once

#include <string>
#include <string_view>

#include "framework/document/node.hpp"

namespace battlecalc {

/// An INI file as a list of maps, each with its section's name as `id` unless it has its own. Each also has
/// the keys of `[DEFAULT]`. A file with no section is one map. Repeated keys and sections are kept.
Node parse_ini(std::string_view text, const std::string& file);

}  // namespace battlecalc
