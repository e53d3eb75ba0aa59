#include "framework/commands/core/command.hpp"

#include <algorithm>
#include <iterator>

#include "framework/document/text.hpp"

namespace battlecalc::commands {

bool FrontEnd::offers(Offered offered) const {
  if (offered == Offered::with_files) return reads_files;
  return offered == Offered::everywhere || !typed;
}

std::string FrontEnd::spelling(const std::string& option) const {
  if (!typed) return option;
  std::string flag = "--" + option;
  std::ranges::replace(flag, '_', '-');
  return flag;
}

Command as_offered(Command command, FrontEnd front_end, const Registry& registry) {
  if (command.options_from_rulesets) {
    std::ranges::move(command.options_from_rulesets(registry),
                      std::back_inserter(command.groups.front().options));
  }
  for (OptionGroup& group : command.groups) {
    std::erase_if(group.options, [&](const Option& option) { return !front_end.offers(option.offered); });
  }
  if (!front_end.offers(command.operands.option.offered)) command.operands = {};
  return command;
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options;
  for (const OptionGroup& group : command.groups)
    std::ranges::copy(group.options, std::back_inserter(options));
  return options;
}

std::string help_of(const Option& option) {
  std::string help = option.choices.empty() ? "" : "One of " + list_in_words(option.choices, "or") + ". ";
  help += option.help;
  if (!option.default_value.empty()) help += " (default: " + option.default_value + ")";
  return help + (option.repeats ? "; may repeat" : "");
}

}  // namespace battlecalc::commands
