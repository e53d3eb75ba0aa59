#pragma once

#include <string>
#include <vector>

#include "framework/commands/core/command.hpp"

namespace battlecalc::cli {

inline constexpr commands::FrontEnd front_end{.reads_files = true, .typed = true};

/// The option that the command line adds to each command that writes an answer.
inline constexpr const char* output_option = "output";
inline constexpr const char* force_option = "force";

/// `-o`, or nothing for an option that has only its long name.
inline std::string short_flag(const commands::Option& option) {
  return option.name == output_option ? "-o" : "";
}

/// The shared commands that it offers, then its own, in the order in which help lists them.
/// Each is yet to be made `as_offered`.
std::vector<commands::Command> typed_commands();

commands::Command serve_command();
commands::Command generate_command();

}  // namespace battlecalc::cli
