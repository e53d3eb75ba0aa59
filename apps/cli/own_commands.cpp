#include "apps/cli/own_commands.hpp"

#include "framework/commands/commands.hpp"

namespace battlecalc::cli {
namespace {

commands::Command with_output_option(commands::Command command) {
  if (command.groups.empty() || command.groups.back().title != "Output") command.groups.push_back({"Output"});
  command.groups.back().options.push_back(
      {output_option, commands::Takes::path, "FILE", "Write here; a failed run leaves FILE as it was"});
  command.groups.back().options.push_back(
      {.name = force_option, .help = "Let --output replace a scenario, a ruleset or a roster"});
  return command;
}

}  // namespace

std::vector<commands::Command> typed_commands() {
  std::vector<commands::Command> typed;
  for (const commands::Command& command : commands::all_commands()) {
    if (front_end.offers(command.offered)) typed.push_back(with_output_option(command));
  }
  typed.push_back(serve_command());
  typed.push_back(with_output_option(generate_command()));
  return typed;
}

}  // namespace battlecalc::cli
