#include "apps/cli/analysis_options.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/options.hpp"
#include "framework/analysis/solve/solve.hpp"
#include "framework/report/analysis_report.hpp"

namespace battlecalc::cli {
namespace {

void run_solve(Invocation& call) {
  const Arguments& arguments = call.arguments();
  if (!arguments.has("for") || !arguments.has("target")) {
    throw BadInput(
        "solve needs --for and --target, as in --for attacker.attack --target \"attacker_win>=90%\"");
  }
  const Solution solution = solve(call.fight(), {.path = *arguments.text("for"),
                                                 .target = *arguments.text("target"),
                                                 .range = arguments.text("range").value_or("")});
  write_solution(call.out(), solution, call.style());
  if (!solution.value) tell_notes(call, {solution.evidence.title});
  tell_notes(call, solution.evidence.notes);
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .operands = {"[SCENARIO]", 0, 1},
          .summary = "Find how much of a stat reaches a target",
          .description = "It gives the least value that does or, where less is better, the greatest.",
          .groups = {{"Options",
                      {{"for", "PATH", "The stat or rule to find, as in attacker.attack"},
                       {"target", "TARGET", "A metric, one of >=, <=, > and <, and a bound; quote it"},
                       {"range", "LOW..HIGH", "Where to look; LOW..HIGH:STEP gives the step too"}}},
                     input_options(),
                     fight_options(),
                     method_options(),
                     output_options({"text", "json", "csv", "markdown"})},
          .examples = {{"The attack needed to win nine fights in ten",
                        "battlecalc solve duel.yaml --for attacker.attack --target \"attacker_win>=90%\""},
                       {"The toughest enemy that is an even fight, in steps of 5",
                        "battlecalc solve duel.yaml --for defender.health --target \"attacker_win>=50%\" "
                        "--range 5..500:5"}},
          .run = run_solve};
}

}  // namespace battlecalc::cli
