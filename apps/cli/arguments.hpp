#pragma once

#include <span>
#include <string>

#include "framework/commands/core/command.hpp"
#include "framework/document/node.hpp"

namespace battlecalc::cli {

/// What was typed after a command's name, as the map that a Request takes.
/// Throws BadInput for an unknown, repeated or incomplete option, or too many operands.
Node read_arguments(const commands::Command& command, std::span<const std::string> words);

}  // namespace battlecalc::cli
