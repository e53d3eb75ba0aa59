#pragma once

#include <string>
#include <vector>

#include "apps/cli/command.hpp"

namespace battlecalc::cli {

inline constexpr const char* program_summary = "who wins a fight, how fast and at what cost, in any game";

/// What a newcomer should try first.
std::vector<Example> first_examples();

/// `battlecalc run [SCENARIO] [OPTIONS]`.
std::string usage_of(const Command& command);

/// `--format FORMAT`.
std::string usage_of(const Option& option);

/// An option's help, with its choices and whether it repeats.
std::string help_of(const Option& option);

std::string help_of(const Command& command);
std::string program_help(const std::vector<Command>& commands);

}  // namespace battlecalc::cli
