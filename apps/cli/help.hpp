#pragma once

#include <string>
#include <vector>

#include "apps/cli/examples.hpp"
#include "framework/commands/core/command.hpp"

namespace battlecalc::cli {

using commands::Command;
using commands::Option;

inline constexpr const char* program_summary = "who wins a fight, how fast and at what cost, in any game";

/// `battlecalc run [SCENARIO] [OPTIONS]`.
std::string usage_of(const Command& command);

/// `--format FORMAT`, or `-o, --output FILE`.
std::string usage_of(const Option& option);

std::string command_help(const Command& command);
std::string program_help(const std::vector<Command>& commands);

}  // namespace battlecalc::cli
