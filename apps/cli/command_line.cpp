#include "apps/cli/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "apps/cli/commands.hpp"
#include "apps/cli/help.hpp"
#include "apps/cli/invocation.hpp"
#include "apps/cli/output.hpp"
#include "apps/cli/terminal.hpp"
#include "framework/document/file.hpp"
#include "framework/document/names.hpp"

namespace battlecalc {
namespace cli {
namespace {

enum ExitStatus { success = 0, failure = 1, bad_input = 2 };

/// Whatever the parent process chose: Ctrl-C and a closed pipe end the program at once and quietly,
/// and a file that may grow no further is an error like a full disk.
void settle_signals() {
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
}

void print_result(const std::string& text) {
  Output output;
  output.stream() << text;
  output.finish();
}

void print_problem(const Problem& problem) {
  const std::string place = to_string(Problem{.where = problem.where});  // "file:4:3: ", or nothing.
  print_message(place.empty() ? "battlecalc" : place.substr(0, place.size() - 2), Ink::error,
                to_string(problem).substr(place.size()));
}

Command find_command(const std::string& name, const Registry& registry) {
  std::vector<std::string> names{"--help", "--version"};
  for (const Command& command : all_commands()) {
    if (command.name == name) return completed(command, registry);
    names.push_back(command.name);
  }
  std::error_code no_such_file;
  std::string advice = did_you_mean(name, names);
  if (std::filesystem::is_regular_file(name, no_such_file))
    advice = "; did you mean 'run " + printable(name) + "'?";
  if (advice.empty())
    advice = name.starts_with('-') ? "; options follow the command" : "; see 'battlecalc --help'";
  throw BadInput("unknown command " + in_quotes(name) + advice);
}

bool is_help_flag(const std::string& word) { return word == "--help" || word == "-h"; }

/// A file's name does not choose its format, though `fight.html` leads one to expect so.
void note_format_not_chosen(const Command& command, Invocation& call) {
  const std::optional<std::string> path = call.arguments().text("output");
  if (!path || call.arguments().has("format")) return;
  const std::string ending = file_ending(*path);
  for (const Option& option : options_of(command)) {
    if (option.name != "format") continue;
    for (const std::string& format : option.choices) {
      if (format == "text" || ending != (format == "markdown" ? ".md" : "." + format)) continue;
      call.note(
          fmt::format("{} will hold text; for {}, add '--format {}'", in_quotes(*path), format, format));
    }
  }
}

void dispatch(std::vector<std::string> words, const Registry& registry) {
  if (words.empty())
    throw BadInput("a command is needed\n\n" + std::string{trim(program_help(all_commands()))});
  const std::string name = words.front();
  words.erase(words.begin());

  if (name == "--version") {
    print_result("battlecalc " BATTLECALC_VERSION "\n");
  } else if (name == "help" || is_help_flag(name)) {
    print_result(words.empty() ? program_help(all_commands())
                               : help_of(find_command(words.front(), registry)));
  } else if (std::any_of(words.begin(), std::ranges::find(words, "--"), is_help_flag)) {
    print_result(help_of(find_command(name, registry)));
  } else {
    const Command command = find_command(name, registry);
    Invocation invocation{name, Arguments{command, words}, registry};
    note_format_not_chosen(command, invocation);
    command.run(invocation);
    invocation.finish();
  }
}

}  // namespace
}  // namespace cli

int run_command_line(int argc, char** argv, const Registry& registry) {
  cli::settle_signals();
  try {
    cli::dispatch({argv + std::min(argc, 1), argv + argc}, registry);
    return cli::success;
  } catch (const BadInput& error) {
    std::ranges::for_each(error.problems(), cli::print_problem);
    return cli::bad_input;
  } catch (const std::bad_alloc&) {
    cli::print_problem({"out of memory"});
  } catch (const std::exception& error) {
    cli::print_problem({error.what()});
  }
  return cli::failure;
}

}  // namespace battlecalc
