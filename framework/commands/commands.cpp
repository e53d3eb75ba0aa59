#include "framework/commands/commands.hpp"

namespace battlecalc::commands {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands{
      run_command(),   compare_command(),  mechanics_command(), sweep_command(),
      solve_command(), matrix_command(),   best_command(),      plan_command(),
      list_command(),  describe_command(), new_command(),       check_command(),
  };
  return commands;
}

}  // namespace battlecalc::commands
