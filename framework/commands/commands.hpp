#pragma once

#include <vector>

#include "framework/commands/core/command.hpp"

namespace battlecalc::commands {

/// Every command, in the order in which help lists them. Each front end offers those that it can.
const std::vector<Command>& all_commands();

Command run_command();
Command compare_command();
Command mechanics_command();
Command sweep_command();
Command solve_command();
Command matrix_command();
Command best_command();
Command plan_command();
Command list_command();
Command describe_command();
Command new_command();
Command check_command();

}  // namespace battlecalc::commands
