#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "framework/ruleset/registry.hpp"

namespace battlecalc::commands {

class Request;
struct Output;

/// What an option's value is.
enum class Takes {
  flag,
  text,
  path,
  whole,
  number,      ///< Or a percentage.
  assignment,  ///< `PATH=VALUE`. A program may give a map of them.
  document,    ///< A scenario, ruleset, roster or side: by its name or path, or spelt out as a map or list.
};

/// Which front ends offer an option or a command.
enum class Offered {
  everywhere,
  with_files,   ///< Those that may read files: the command line and Python.
  to_programs,  ///< Those whose requests are data, not typed words: the API and Python.
};

struct Option {
  std::string name;  ///< As a JSON key or Python keyword. The command line writes `-` for `_`.
  Takes takes = Takes::flag;
  std::string value{};  ///< What help calls its value: "FILE".
  std::string help{};
  std::string default_value{};
  bool repeats = false;
  bool required = false;
  std::vector<std::string> choices{};   ///< If there are any, every other value is refused.
  std::vector<std::string> excludes{};  ///< The options that cannot be given with it.
  Offered offered = Offered::everywhere;
};

struct OptionGroup {
  std::string title = "Options";
  std::vector<Option> options{};
};

/// The option that is given by place, not by name, on the command line and in Python.
struct Operands {
  static constexpr std::size_t any = std::numeric_limits<std::size_t>::max();

  Option option{};       ///< Its `value` is the usage: "[SCENARIO]". It has no name if there are none.
  std::size_t most = 1;  ///< How many there may be.
};

/// Writes a command's results in the format that the Output asks for. It holds all that it needs, so it may
/// outlive its Request and be written more than once. A long table is worked out as it is written.
struct Answer {
  Answer() = default;
  template <std::invocable<const Output&> Write>
  Answer(Write writer, std::shared_ptr<const Result> of_fight = {})
      : write(std::move(writer)), result(std::move(of_fight)) {}

  std::function<void(const Output&)> write;
  std::shared_ptr<const Result> result;  ///< If it is about one fight, for a program that wants no report.
  std::vector<std::string> notes;        ///< How the request's input was read.
};

/// All there is to say about a command. Its flags, help, man page, route and Python function follow from it.
struct Command {
  std::string name;
  Operands operands{};
  std::string summary{};      ///< One short line, with no full stop.
  std::string description{};  ///< Sentences that follow the summary in the command's own help.
  std::vector<OptionGroup> groups{};
  /// More options for the first group. Asked only when they are needed, since it builds every ruleset.
  std::function<std::vector<Option>(const Registry&)> options_from_rulesets{};
  Offered offered = Offered::everywhere;
  /// Throws BadInput for a mistake of the user's.
  std::function<Answer(const Request&)> answer{};
};

/// What sets one front end apart from another.
struct FrontEnd {
  bool reads_files = false;  ///< Otherwise no path is followed, and a scenario given as a string is its text.
  bool typed = false;        ///< Options are typed as words, and messages spell them so: `--both-orders`.

  bool offers(Offered offered) const;
  std::string spelling(const std::string& option) const;
};

/// `command` as a front end has it: with its `options_from_rulesets`, and without those that are not offered.
Command as_offered(Command command, FrontEnd front_end, const Registry& registry);

/// The options of all its groups.
std::vector<Option> options_of(const Command& command);

/// An option's help, with its choices, its default and whether it repeats.
std::string help_of(const Option& option);

}  // namespace battlecalc::commands
