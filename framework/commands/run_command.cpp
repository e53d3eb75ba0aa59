#include <algorithm>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/engine/run.hpp"
#include "framework/report/fight/fight_report.hpp"

namespace battlecalc::commands {
namespace {

/// Makes these the report's metrics, and has them worked out beside the usual ones.
void report_only(Fight& fight, const std::vector<std::string>& names) {
  const std::vector<MetricInfo> known = labelled_metrics(*fight.ruleset, fight.scenario);
  const std::vector<MetricInfo> chosen = find_metrics(known, names);
  Ruleset reporting = *fight.ruleset;
  reporting.schema.report.clear();
  std::ranges::transform(chosen, std::back_inserter(reporting.schema.report), &MetricInfo::name);
  for (OwnMetric& own : reporting.metrics)
    own.is_charted =
        own.is_charted || (chosen.size() < known.size() && own.info.quantity != Quantity::chance &&
                           std::ranges::count(reporting.schema.report, own.info.name) > 0);
  fight.ruleset = std::make_shared<const Ruleset>(std::move(reporting));
  fight.settings = asking_for(asking_for(fight.settings, known), chosen);
}

Answer answer_run(const Request& request) {
  Fight fight = Inputs{request}.fight();
  if (request.has("metrics")) report_only(fight, request.texts("metrics"));
  const auto result = std::make_shared<const Result>(run(*fight.ruleset, fight.scenario, fight.settings));
  FightDetails details = details_of(fight, {.explain = request.has("explain"), .log = request.has("log")});
  const bool asked_to_sample =
      request.has("trials") || request.has("target_error") || (request.has("seed") && !details.log);

  auto write = [fight = std::move(fight), result, details = std::move(details),
                asked_to_sample](const Output& output) {
    write_fight(output.out, *result, report_fight(fight, *result, output.brief ? FightDetails{} : details),
                output.style);
    output.warn(warnings_beside(*result, output.style));
    if (asked_to_sample && result->method == Method::exact) {
      output.note("this answer is exact, so nothing was sampled; --method simulate samples");
    }
    if (output.style.format == Format::csv && (details.attacks || details.log)) {
      output.note("CSV holds only the metrics; the other formats have --explain and --log");
    }
  };
  return {std::move(write), result};
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .operands = scenario_operand(),
          .summary = "Work out one fight",
          .description = "SCENARIO is a YAML or JSON file, or - for standard input.",
          .groups = {{"Options",
                      {{.name = "explain",
                        .help = "Show how one attack is worked out, with the numbers filled in"},
                       {.name = "log", .help = "Show one sampled fight, blow by blow"},
                       metrics_option()}},
                     input_options(),
                     fight_options(),
                     method_options(),
                     output_options()},
          .answer = answer_run};
}

}  // namespace battlecalc::commands
