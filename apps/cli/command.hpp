#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "framework/ruleset/registry.hpp"

namespace battlecalc::cli {

class Invocation;

struct Option {
  std::string name;     ///< Without its dashes.
  std::string value{};  ///< What help calls its value: "FILE". Empty for a flag.
  std::string help{};
  bool repeats = false;
  std::vector<std::string> choices{};  ///< If there are any, every other value is refused.
};

struct OptionGroup {
  std::string title = "Options";
  std::vector<Option> options{};
};

/// The words of a command that are not options.
struct Operands {
  static constexpr std::size_t any = std::numeric_limits<std::size_t>::max();

  std::string usage{};  ///< "SCENARIO", "[FILE...]".
  std::size_t least = 0;
  std::size_t most = 0;
};

struct Example {
  std::string purpose;
  std::string command;  ///< As typed, from `battlecalc` on.
};

/// All there is to say about a command. Parsing, `--help`, the man page and completion are made from it.
struct Command {
  std::string name;
  Operands operands{};
  std::string summary{};      ///< One short line, with no full stop.
  std::string description{};  ///< Sentences that follow the summary in the command's own help.
  std::vector<OptionGroup> groups{};
  /// More options for the first group. Asked only when they are needed, since it builds every ruleset.
  std::function<std::vector<Option>(const Registry&)> options_from_rulesets{};
  std::vector<Example> examples{};
  /// Throws BadInput for a mistake of the user's. What it wrote to `--output` is kept only if it returns.
  std::function<void(Invocation&)> run{};
};

/// `command` with its `options_from_rulesets` among its options.
Command completed(Command command, const Registry& registry);

/// The options of all its groups.
std::vector<Option> options_of(const Command& command);

}  // namespace battlecalc::cli
