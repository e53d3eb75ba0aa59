#include <filesystem>

#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/config/scenario/write.hpp"
#include "framework/document/text.hpp"
#include "framework/report/ruleset_report.hpp"
#include "framework/report/table_writer.hpp"
#include "framework/ruleset/keys.hpp"
#include "framework/ruleset/starter.hpp"

namespace battlecalc::commands {
namespace {

Answer answer_list(const Request& request) {
  return [table = list_rulesets(request.caller().registry)](const Output& output) {
    write_table(output.out, table, output.style);
  };
}

Answer answer_describe(const Request& request) {
  return [ruleset = Inputs{request}.ruleset()](const Output& output) {
    write_description(output.out, *ruleset, output.style);
  };
}

/// What a new scenario calls its ruleset. A path has to start from where the scenario will be.
std::string ruleset_reference(const Caller& caller, const std::string& typed) {
  if (caller.registry.contains(typed)) return "";
  const std::filesystem::path folder = caller.destination.parent_path();
  return folder.empty() ? typed : std::filesystem::proximate(typed, folder).string();
}

std::string starter_text(const Request& request) {
  const std::string name = request.text("name");
  if (request.has("schema")) return reading::ruleset_json_schema();
  if (request.has("ruleset")) return starter_ruleset(name.empty() ? "my-game" : name);
  if (name.empty()) {
    throw BadInput("new needs a RULESET (" + list_in_words(request.caller().registry.names(), "or") +
                   "), or " + request.quoted("ruleset") + " to start a game of your own");
  }
  const std::shared_ptr<const Ruleset> ruleset = find_ruleset(name, sources_of(request));
  return starter_scenario(*ruleset, ruleset_reference(request.caller(), name));
}

Answer answer_new(const Request& request) {
  return [text = starter_text(request)](const Output& output) { output.out << text; };
}

}  // namespace

Command list_command() {
  return {
      .name = "list", .summary = "List the games", .groups = {plain_output_options()}, .answer = answer_list};
}

Command describe_command() {
  return {.name = "describe",
          .operands = {{.name = "ruleset",
                        .takes = Takes::document,
                        .value = "RULESET",
                        .help = "The game",
                        .required = true}},
          .summary = "Show a game's rules, stats and assumptions",
          .description =
              "RULESET is a name from 'battlecalc list', or a ruleset file. As JSON, the "
              "description is the JSON Schema of the game's scenarios.",
          .groups = {{"Input", {encoding_option()}}, plain_output_options()},
          .answer = answer_describe};
}

Command new_command() {
  return {
      .name = "new",
      .operands = {{"name", Takes::path, "[RULESET]", "The game: a name, or a ruleset file"}},
      .summary = "Write a scenario, or a ruleset, to edit",
      .description = "It runs as it is, and has a comment on everything that can be changed.",
      .groups = {{"Options",
                  {{.name = "ruleset", .help = "Write a new game, called RULESET, in place of a scenario"},
                   {.name = "schema", .help = "Write the JSON Schema of ruleset files, for an editor"},
                   encoding_option()}}},
      .answer = answer_new};
}

}  // namespace battlecalc::commands
