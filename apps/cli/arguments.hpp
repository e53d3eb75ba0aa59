#pragma once

#include <string>
#include <vector>

#include "framework/commands/core/command.hpp"
#include "framework/document/node.hpp"

namespace battlecalc::cli {

/// What was typed after a command's name, as the map that a Request takes.
/// An option that is given twice takes its last value, unless it is one that repeats.
/// Throws BadInput for an unknown or incomplete option, or too many operands.
Node read_arguments(const commands::Command& command, const std::vector<std::string>& words);

}  // namespace battlecalc::cli
