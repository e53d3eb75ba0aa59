#pragma once

#include <vector>

#include "apps/cli/command.hpp"

namespace battlecalc::cli {

/// Every command, in the order in which help lists them.
std::vector<Command> all_commands();

Command run_command();
Command compare_command();
Command sweep_command();
Command solve_command();
Command matrix_command();
Command plan_command();
Command serve_command();
Command list_command();
Command describe_command();
Command new_command();
Command check_command();
Command generate_command();

}  // namespace battlecalc::cli
