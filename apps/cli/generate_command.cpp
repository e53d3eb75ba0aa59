#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/help.hpp"
#include "apps/cli/own_commands.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/document/text.hpp"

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
    page += roff_examples(examples_of(command.name));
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
    const std::string flag = front_end.spelling(option.name);
    flags += " " + flag;
    if (option.value.empty()) continue;
    const std::string words =
        option.value.starts_with("RULESET") ? "$rulesets" : fmt::format("{}", fmt::join(option.choices, " "));
    for (const std::string& typed : {flag, short_flag(option)}) {
      if (!typed.empty()) arms += fmt::format("    {}/{}/*) words=\"{}\" ;;\n", command.name, typed, words);
    }
  }
  arms += fmt::format("    {}/*/-*) words=\"{}\" ;;\n", command.name, flags);
  if (command.operands.option.value.find("RULESET") != std::string::npos) {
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

commands::Answer answer_generate(const commands::Request& request) {
  const std::string what = request.text("what");
  if (what != "man" && what != "bash")
    throw BadInput("generate makes 'man' or 'bash', not " + in_quotes(what));
  const Registry& registry = request.caller().registry;
  std::vector<Command> all = typed_commands();
  for (Command& command : all) command = as_offered(command, front_end, registry);
  return [text = what == "man" ? man_page(all) : bash_completion(all, registry)](
             const commands::Output& output) { output.out << text; };
}

}  // namespace

Command generate_command() {
  return {
      .name = "generate",
      .operands = {{.name = "what", .takes = commands::Takes::text, .value = "man|bash", .required = true}},
      .summary = "Write the man page, or completion for bash",
      .description = "The package installs both.",
      .answer = answer_generate};
}

}  // namespace battlecalc::cli
