#include "apps/cli/command.hpp"

#include <algorithm>
#include <iterator>

namespace battlecalc::cli {

Command completed(Command command, const Registry& registry) {
  if (command.options_from_rulesets) {
    std::ranges::move(command.options_from_rulesets(registry),
                      std::back_inserter(command.groups.front().options));
  }
  return command;
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options;
  for (const OptionGroup& group : command.groups)
    std::ranges::copy(group.options, std::back_inserter(options));
  return options;
}

}  // namespace battlecalc::cli
