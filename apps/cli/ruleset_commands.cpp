#include <filesystem>

#include "apps/cli/commands.hpp"
#include "apps/cli/invocation.hpp"
#include "apps/cli/options.hpp"
#include "framework/config/check.hpp"
#include "framework/config/scenario/write.hpp"
#include "framework/formula/starter.hpp"
#include "framework/report/ruleset_report.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc::cli {
namespace {

OptionGroup plain_output_options() { return output_options({"text", "json", "csv", "markdown"}); }

/// What a new scenario calls its ruleset. A path has to start from where the scenario will be.
std::string ruleset_reference(const Invocation& call, const std::string& typed) {
  if (call.registry().contains(typed)) return "";
  const std::filesystem::path folder =
      std::filesystem::path{call.arguments().text("output").value_or("")}.parent_path();
  return folder.empty() ? typed : std::filesystem::proximate(typed, folder).string();
}

void write_starter(Invocation& call) {
  const std::vector<std::string>& operands = call.arguments().operands();
  if (call.arguments().has("ruleset")) {
    call.out() << starter_ruleset(operands.empty() ? "my-game" : operands.front());
  } else if (operands.empty()) {
    throw BadInput("new needs a RULESET (" + list_in_words(call.registry().names(), "or") +
                   "), or --ruleset to start a game of your own");
  } else {
    call.out() << starter_scenario(*call.ruleset(operands.front()),
                                   ruleset_reference(call, operands.front()));
  }
}

void check_files(Invocation& call) {
  const auto name = call.arguments().text("ruleset");
  const std::shared_ptr<const Ruleset> ruleset = name ? call.ruleset(*name) : nullptr;
  std::vector<Problem> problems;
  for (const std::string& file : call.arguments().operands()) {
    try {
      const Checked checked = check_file(file, call.sources(file), ruleset);
      call.out() << file_label(file) << ": ok, " << printable(checked.summary) << '\n' << std::flush;
      for (const std::string& note : checked.notes) call.note(note);
    } catch (const BadInput& error) {
      for (Problem problem : error.problems()) {
        if (problem.where.file.empty()) problem.where = {file_label(file)};
        problems.push_back(std::move(problem));
      }
    }
  }
  if (!problems.empty()) throw BadInput(std::move(problems));
}

}  // namespace

Command list_command() {
  return {
      .name = "list",
      .summary = "List the games",
      .groups = {plain_output_options()},
      .examples = {{"Every game, with a line on each", "battlecalc list"}},
      .run = [](Invocation& call) { write_table(call.out(), list_rulesets(call.registry()), call.style()); }};
}

Command describe_command() {
  return {.name = "describe",
          .operands = {"RULESET", 1, 1},
          .summary = "Show a game's rules, stats and assumptions",
          .description =
              "RULESET is a name from 'battlecalc list', or a ruleset file. As JSON, the "
              "description is the JSON Schema of the game's scenarios.",
          .groups = {{"Input", {encoding_option()}}, plain_output_options()},
          .examples = {{"What a scenario may say", "battlecalc describe polytopia"},
                       {"A schema with which an editor completes and checks scenarios",
                        "battlecalc describe polytopia --format json --output polytopia.schema.json"}},
          .run = [](Invocation& call) {
            write_description(call.out(), *call.ruleset(call.arguments().operands().front()), call.style());
          }};
}

Command new_command() {
  return {
      .name = "new",
      .operands = {"[RULESET]", 0, 1},
      .summary = "Write a scenario, or a ruleset, to edit",
      .description = "It runs as it is, and has a comment on everything that can be changed.",
      .groups = {{"Options",
                  {{.name = "ruleset", .help = "Write a new game, called RULESET, in place of a scenario"},
                   encoding_option(),
                   output_option()}}},
      .examples = {{"A scenario for a game that exists", "battlecalc new polytopia > duel.yaml"},
                   {"A game of your own", "battlecalc new --ruleset my-game > my-game.yaml"},
                   {"A scenario for that", "battlecalc new my-game.yaml > my-duel.yaml"}},
      .run = write_starter};
}

Command check_command() {
  return {
      .name = "check",
      .operands = {"FILE...", 1, Operands::any},
      .summary = "Find the mistakes in scenarios, rulesets and rosters",
      .description = "Every mistake is listed, with its line and column. A ruleset's own checks are run too.",
      .groups = {{"Options",
                  {{"ruleset", "RULESET", "The game that scenarios and rosters are held to"},
                   encoding_option()}}},
      .examples = {{"A scenario", "battlecalc check duel.yaml"},
                   {"A game of your own, and its checks", "battlecalc check my-game.yaml"}},
      .run = check_files};
}

}  // namespace battlecalc::cli
