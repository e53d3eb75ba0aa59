#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "apps/cli/help.hpp"
#include "apps/cli/invocation.hpp"
#include "apps/cli/options.hpp"

namespace battlecalc::cli {
namespace {

/// A line of roff that shows `text` as it is, so that options and quotes can be pasted.
std::string roff_line(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    if (letter == '\\')
      line += "\\e";
    else if (letter == '-')
      line += "\\-";
    else if (letter == '\'')
      line += "\\(aq";
    else
      line += letter;
  }
  return line + "\n";
}

std::string roff_examples(const std::vector<Example>& examples) {
  std::string text;
  for (const auto& [purpose, command] : examples) {
    text += ".PP\n" + roff_line(purpose + ":") + ".RS\n" + roff_line(command) + ".RE\n";
  }
  return text;
}

std::string man_page(const std::vector<Command>& commands) {
  std::string page = fmt::format(R"(.TH BATTLECALC 1 "" "battlecalc {}" "User Commands"
.nh
.ad l
.SH NAME
battlecalc \- {}
.SH SYNOPSIS
.B battlecalc
COMMAND [OPTIONS]
.SH DESCRIPTION
A scenario is a YAML file that names a game and gives the stats of two sides.
battlecalc works out the fight exactly, or by sampling where that would cost too much.
Results go to standard output; progress, warnings and errors to standard error.
{}.SH COMMANDS
)",
                                 BATTLECALC_VERSION, program_summary, roff_examples(first_examples()));
  for (const Command& command : commands) {
    page += ".SS " + roff_line(usage_of(command)) + roff_line(command.summary + ". " + command.description);
    for (const Option& option : options_of(command)) {
      page += ".TP\n.B " + roff_line(usage_of(option)) + roff_line(help_of(option));
    }
    page += roff_examples(command.examples);
  }
  return page + R"(.SH EXIT STATUS
0 for a result, 2 for bad input or usage, and 1 for anything else.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless it is empty, turns colour off.
)";
}

/// The arms of a `case` on "COMMAND/PREVIOUS WORD/THIS WORD".
std::string completion_arms(const Command& command) {
  std::string arms;
  std::string flags = "--help";
  for (const Option& option : options_of(command)) {
    flags += " --" + option.name;
    if (option.value.empty()) continue;
    const std::string words =
        option.value.starts_with("RULESET") ? "$rulesets" : fmt::format("{}", fmt::join(option.choices, " "));
    arms += fmt::format("    {}/--{}/*) words=\"{}\" ;;\n", command.name, option.name, words);
  }
  arms += fmt::format("    {}/*/-*) words=\"{}\" ;;\n", command.name, flags);
  if (command.operands.usage.find("RULESET") != std::string::npos) {
    arms += fmt::format("    {}/*) words=\"$rulesets\" ;;\n", command.name);
  }
  return arms;
}

std::string bash_completion(const std::vector<Command>& commands, const Registry& registry) {
  std::string names = "--help --version";
  std::string arms;
  for (const Command& command : commands) {
    names += " " + command.name;
    arms += completion_arms(command);
  }
  return fmt::format(R"(# Completion for battlecalc. Where no word fits, bash offers files.
_battlecalc() {{
  local words="" rulesets="{}"
  case "${{COMP_WORDS[1]}}/$3/$2" in
{}  esac
  if ((COMP_CWORD == 1)); then words="{}"; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _battlecalc battlecalc
)",
                     fmt::join(registry.names(), " "), arms, names);
}

void generate_file(Invocation& call) {
  const std::string& what = call.arguments().operands().front();
  if (what != "man" && what != "bash")
    throw BadInput("generate makes 'man' or 'bash', not " + in_quotes(what));
  std::vector<Command> commands = all_commands();
  for (Command& command : commands) command = completed(command, call.registry());
  call.out() << (what == "man" ? man_page(commands) : bash_completion(commands, call.registry()));
}

}  // namespace

Command generate_command() {
  return {.name = "generate",
          .operands = {"man|bash", 1, 1},
          .summary = "Write the man page, or completion for bash",
          .description = "The package installs both.",
          .groups = {{"Output", {output_option()}}},
          .examples = {{"Completion in this shell", "source <(battlecalc generate bash)"}},
          .run = generate_file};
}

}  // namespace battlecalc::cli
