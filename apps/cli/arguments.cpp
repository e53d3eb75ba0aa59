#include "apps/cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "apps/cli/own_commands.hpp"
#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::cli {
namespace {

using commands::Command;
using commands::Option;

BadInput unknown_option(const Command& command, const std::string& word) {
  std::vector<std::string> known;
  for (const Option& option : options_of(command)) known.push_back(front_end.spelling(option.name));
  const std::string typed = word.substr(0, word.find('='));
  const std::string suggestion = did_you_mean(typed, known);
  return BadInput(fmt::format(
      "{} has no option {}{}", command.name, in_quotes(typed),
      suggestion.empty() ? fmt::format("; see 'battlecalc {} --help'", command.name) : suggestion));
}

void add_value(Node& arguments, const Option& option, const std::string& text) {
  Node value = scalar_node(option.name, text);
  Node& given = child_of(arguments, option.name);
  if (option.repeats) {
    given.kind = Node::Kind::list;
    given.children.push_back(std::move(value));
  } else if (given.is_null()) {
    given = std::move(value);
  } else {
    throw BadInput("'" + front_end.spelling(option.name) + "' is given twice");
  }
}

void add_operand(Node& arguments, const Command& command, const std::string& word, std::size_t count) {
  if (word.empty()) throw BadInput("one of the arguments is empty");
  const auto& [option, most] = command.operands;
  if (option.name.empty() || count > most) {
    throw BadInput(
        fmt::format("{} is one word too many for 'battlecalc {}'; a value with spaces needs quotes",
                    in_quotes(word), trim(command.name + " " + option.value)));
  }
  add_value(arguments, option, word);
}

/// Takes the option that `words` start with off them, and gives its value: after `=`, or the next word.
std::string take_value(const Option& option, std::span<const std::string>& words) {
  const std::string flag = front_end.spelling(option.name);
  const std::string attached = words.front().substr(flag.size());
  words = words.subspan(1);
  if (option.takes == commands::Takes::flag) {
    if (!attached.empty()) throw BadInput("'" + flag + "' takes no value");
    return "true";
  }
  if (attached.size() > 1) return attached.substr(1);
  if (!attached.empty() || words.empty())
    throw BadInput(fmt::format("'{}' needs its {}", flag, option.value));
  if (words.front().starts_with("--"))
    throw BadInput(fmt::format("'{}' needs its {} before {}", flag, option.value, in_quotes(words.front())));
  return std::exchange(words, words.subspan(1)).front();
}

}  // namespace

// No option may be abbreviated, since what works today would break on the day that another is added.
Node read_arguments(const Command& command, std::span<const std::string> words) {
  const std::vector<Option> options = options_of(command);
  const auto flag_of = [](const Option& option) { return front_end.spelling(option.name); };
  Node arguments{.kind = Node::Kind::map};
  std::size_t operands = 0;
  for (bool only_operands = false; !words.empty();) {
    const std::string& word = words.front();
    if (!only_operands && word.size() > 1 && word.starts_with('-') && word != "--") {
      const auto option = std::ranges::find(options, word.substr(0, word.find('=')), flag_of);
      if (option == options.end()) throw unknown_option(command, word);
      add_value(arguments, *option, take_value(*option, words));
      continue;
    }
    if (only_operands || word != "--") add_operand(arguments, command, word, ++operands);
    only_operands = only_operands || word == "--";
    words = words.subspan(1);
  }
  return arguments;
}

}  // namespace battlecalc::cli
