#include "apps/cli/commands.hpp"

namespace battlecalc::cli {

std::vector<Command> all_commands() {
  return {
      run_command(),      compare_command(), sweep_command(), solve_command(),
      matrix_command(),   plan_command(),    serve_command(), list_command(),
      describe_command(), new_command(),     check_command(), generate_command(),
  };
}

}  // namespace battlecalc::cli
