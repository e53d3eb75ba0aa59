#include "framework/analysis/solve/solve.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/commands/game_output.hpp"
#include "framework/report/analysis_report.hpp"

namespace battlecalc::commands {
namespace {

Answer answer_solve(const Request& request) {
  const Fight fight = Inputs{request}.fight();
  Solution solution;
  under_path("target", [&] {
    solution = solve(
        fight,
        {.path = request.text("for"), .target = request.text("target"), .range = request.text("range")});
  });
  return about_game(fight.ruleset->schema, [solution](const Output& output) {
    write_solution(output.out, solution, output.style);
    if (!solution.value) output.notes_beside({&solution.evidence.title, 1});
    output.notes_beside(solution.evidence.notes);
  });
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .operands = scenario_operand(),
      .summary = "Find how much of a stat reaches a target",
      .description = "It gives the least value that does or, where less is better, the greatest.",
      .groups = {{"Options",
                  {{.name = "for",
                    .takes = Takes::text,
                    .value = "PATH",
                    .help = "The stat, count, rule or let to find, as in attacker.attack",
                    .required = true},
                   {.name = "target",
                    .takes = Takes::text,
                    .value = "TARGET",
                    .help = "A metric, one of >=, <=, > and <, and a bound; quote it",
                    .required = true},
                   {"range", Takes::text, "LOW..HIGH", "Where to look; LOW..HIGH:STEP gives the step too"}}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .answer = answer_solve};
}

}  // namespace battlecalc::commands
