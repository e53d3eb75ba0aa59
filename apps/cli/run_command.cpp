#include "apps/cli/commands.hpp"
#include "apps/cli/invocation.hpp"
#include "apps/cli/options.hpp"
#include "framework/engine/run.hpp"
#include "framework/report/fight_report.hpp"

namespace battlecalc::cli {
namespace {

void note_idle_options(Invocation& call, const Result& result, const DetailsWanted& asked) {
  const Arguments& arguments = call.arguments();
  const bool about_sampling =
      arguments.has("trials") || arguments.has("target-error") || (arguments.has("seed") && !asked.log);
  if (about_sampling && result.method == Method::exact) {
    call.note("this answer is exact, so nothing was sampled; --method simulate samples");
  }
  if (call.style().format == Format::csv && (asked.explain || asked.log)) {
    call.note("CSV holds only the metrics; the other formats have --explain and --log");
  }
}

void run_one_fight(Invocation& call) {
  const Fight fight = call.fight();
  const Result result = run(*fight.ruleset, fight.scenario, fight.settings);
  const DetailsWanted asked{.explain = call.arguments().has("explain"), .log = call.arguments().has("log")};
  write_fight(call.out(), result, report_fight(fight, result, details_of(fight, asked)), call.style());
  call.out().flush();
  for (const std::string& warning : result.warnings) call.warn(warning);
  note_idle_options(call, result, asked);
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .operands = {"[SCENARIO]", 0, 1},
      .summary = "Work out one fight",
      .description = "SCENARIO is a YAML or JSON file, or - for standard input.",
      .groups = {{"Options",
                  {{.name = "explain",
                    .help = "Show how one attack is worked out, with the numbers filled in"},
                   {.name = "log", .help = "Show one sampled fight, blow by blow"}}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .examples =
          {{"Who wins, and why", "battlecalc run duel.yaml --explain"},
           {"What one change would do", "battlecalc run duel.yaml --set attacker.attack=5"},
           {"A million sampled fights, for another program to read",
            "battlecalc run duel.yaml --method simulate --trials 1e6 --format json"},
           {"A fight with no file",
            "battlecalc run --ruleset polytopia-game --attacker \"archer 7, catapult\" --defender giant"}},
      .run = run_one_fight};
}

}  // namespace battlecalc::cli
