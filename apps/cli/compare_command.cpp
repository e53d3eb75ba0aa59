#include <algorithm>
#include <filesystem>

#include "apps/cli/analysis_options.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/options.hpp"
#include "framework/analysis/compare/compare.hpp"
#include "framework/analysis/mechanics/mechanics.hpp"
#include "framework/document/text.hpp"
#include "framework/model/read_value.hpp"
#include "framework/report/analysis_report.hpp"

namespace battlecalc::cli {
namespace {

/// A file's name without its ending, unless another of the files has the same.
std::string short_name(const std::string& file, const std::vector<std::string>& files) {
  const auto stem = [](const std::string& path) { return std::filesystem::path{path}.stem().string(); };
  const auto clashes = [&](const std::string& other) { return other != file && stem(other) == stem(file); };
  return std::ranges::any_of(files, clashes) ? file : stem(file);
}

void compare_scenarios(Invocation& call) {
  const Arguments& arguments = call.arguments();
  const std::vector<std::string>& files = arguments.operands();
  if (arguments.has("length")) throw BadInput("'--length' goes with '--rulesets'");
  if (files.size() < 2) throw BadInput("compare needs two scenarios or more, or --rulesets");
  std::vector<NamedFight> fights;
  std::vector<Problem> problems;
  for (const std::string& file : files) {
    try {
      Fight fight = call.fight(file);
      fights.push_back({fight.name.empty() ? short_name(file, files) : fight.name, std::move(fight)});
    } catch (const BadInput& error) {
      std::ranges::copy(error.problems(), std::back_inserter(problems));
    }
  }
  if (!problems.empty()) throw BadInput(problems);
  const Table table = compare(fights, arguments.values("metrics"));
  write_comparison(call.out(), table, call.style(), !arguments.has("metrics"));
  tell_notes(call, table.notes);
}

void compare_rulesets(Invocation& call) {
  const Arguments& arguments = call.arguments();
  refuse_with(arguments, "rulesets", {"metrics"});
  if (arguments.operands().size() > 1) throw BadInput("compare --rulesets takes one scenario at most");
  if (arguments.operands().empty()) refuse_with(arguments, "rulesets", {"set", "roster"});

  MechanicsRequest request;
  for (const std::string& list : arguments.values("rulesets")) {
    for (const std::string_view name : split(list, ','))
      request.rulesets.push_back(call.ruleset(std::string{name}));
  }
  if (!arguments.operands().empty()) request.scenario = call.fight();
  request.settings = request.scenario ? request.scenario->settings : call.settings();
  if (const auto length = arguments.text("length"))
    request.length = read_value({.name = "--length"}, *length).number;
  const Mechanics mechanics = compare_mechanics(request);
  write_mechanics(call.out(), mechanics, call.style());
  tell_notes(call, mechanics.measures.notes);
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .operands = {"[SCENARIO...]", 0, Operands::any},
      .summary = "Set scenarios, or the mechanics of games, side by side",
      .description =
          "Each scenario is shown with its changes from the first. With --rulesets, each game's example unit "
          "fights itself; a SCENARIO's attacker stands in for that of its own game.",
      .groups = {{"Options",
                  {metrics_option(),
                   {.name = "rulesets",
                    .value = "RULESETS",
                    .help = "Compare the mechanics of these games: names or files, with commas between",
                    .repeats = true},
                   {"length", "ATTACKS",
                    "The attacks to kill that mirror matches are scaled to (default: 5)"}}},
                 input_options(),
                 method_options(),
                 output_options()},
      .examples = {{"Which loadout", "battlecalc compare sword.yaml bow.yaml"},
                   {"How three games' combat differs",
                    "battlecalc compare --rulesets theresmore,polytopia,cursebreaker"}},
      .run = [](Invocation& call) {
        (call.arguments().has("rulesets") ? compare_rulesets : compare_scenarios)(call);
      }};
}

}  // namespace battlecalc::cli
