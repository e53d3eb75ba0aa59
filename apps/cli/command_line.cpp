#include "apps/cli/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <set>

#include "apps/cli/arguments.hpp"
#include "apps/cli/destination.hpp"
#include "apps/cli/help.hpp"
#include "apps/cli/own_commands.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/commands/core/output.hpp"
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
  Destination destination;
  destination.stream() << text;
  destination.finish();
}

void print_problem(const Problem& problem) {
  const std::string place = to_string(Problem{.where = problem.where});  // "file:4:3: ", or nothing.
  print_message(place.empty() ? "battlecalc" : place.substr(0, place.size() - 2), Emphasis::error,
                to_string(problem).substr(place.size()));
}

Command find_command(const std::string& name, const Registry& registry) {
  std::vector<std::string> names{"--help", "--version"};
  for (const Command& command : typed_commands()) {
    if (command.name == name) return as_offered(command, front_end, registry);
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
void note_format_not_chosen(const commands::Request& request, const std::string& path) {
  if (request.has(commands::format_option)) return;
  for (const std::string& name : formats_of(request.command())) {
    if (name == "text" || file_ending(path) != find_format(request.command(), name).file_ending) continue;
    request.note(fmt::format("{} will hold text; for {}, add '{} {}'", in_quotes(path), name,
                             front_end.spelling(commands::format_option), name));
  }
}

/// What it wrote to a file is kept only if it returns.
void run_typed(const Command& command, const std::vector<std::string>& words, const Registry& registry) {
  Node arguments = read_arguments(command, words);
  const Node* output = arguments.find(output_option);
  const std::string path = output != nullptr ? output->text : "-";

  ProgressBar progress;
  std::set<std::string> said;
  const auto say = [&](commands::Remark remark, std::string_view text) {
    if (!said.emplace(text).second) return;
    progress.clear();
    const bool is_note = remark == commands::Remark::note;
    print_message(is_note ? "note" : "warning", is_note ? Emphasis::accent : Emphasis::warning, text);
  };
  const commands::Caller caller{.registry = registry,
                                .front_end = front_end,
                                .on_progress = [&](double share) { progress.show(share); },
                                .listener = say,
                                .html = html_maker(),
                                .destination = path};
  const commands::Request request{command, std::move(arguments), caller};

  if (path != "-" && !request.has(force_option)) refuse_to_replace_input(path);
  std::optional<ReadingBan> ban;
  if (path != "-") ban.emplace(path);
  const auto make_way = [&] { progress.clear(); };
  Destination destination{path, is_terminal(stdout) ? make_way : std::function<void()>{}};
  note_format_not_chosen(request, path);
  respond(request, destination.stream(), destination.takes_colour());
  progress.clear();
  destination.finish();
}

void dispatch(std::vector<std::string> words, const Registry& registry) {
  if (words.empty())
    throw BadInput("a command is needed\n\n" + std::string{trim(program_help(typed_commands()))});
  // These two are answered whatever else is typed, even if that is wrong.
  const auto options_end = std::ranges::find(words, "--");
  const bool wants_version = std::find(words.begin(), options_end, "--version") != options_end;
  const bool wants_help = std::any_of(words.begin(), options_end, is_help_flag);
  const std::string name = words.front();
  words.erase(words.begin());

  if (wants_version) {
    print_result("battlecalc " BATTLECALC_VERSION "\n");
  } else if (name == "help" || is_help_flag(name)) {
    print_result(words.empty() ? program_help(typed_commands())
                               : command_help(find_command(words.front(), registry)));
  } else if (wants_help) {
    print_result(command_help(find_command(name, registry)));
  } else {
    run_typed(find_command(name, registry), words, registry);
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
