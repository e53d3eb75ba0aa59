#include "apps/cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <utility>

#include "apps/cli/own_commands.hpp"
#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::cli {
namespace {

namespace po = boost::program_options;
using commands::Command;
using commands::Option;

std::vector<po::option> split_words(const std::vector<Option>& options,
                                    const std::vector<std::string>& words) {
  po::options_description described;
  for (const Option& option : options) {
    std::string names = front_end.spelling(option.name).substr(2);
    if (const std::string flag = short_flag(option); !flag.empty()) names += "," + flag.substr(1);
    described.add_options()(names.c_str(), new po::untyped_value(option.takes == commands::Takes::flag));
  }
  // An abbreviation that works today would break on the day that another option is added.
  constexpr int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(described).style(style).allow_unregistered().run().options;
  } catch (const po::error& error) {
    throw BadInput(printable(error.what()));
  }
}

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
  } else {
    given = std::move(value);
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

}  // namespace

Node read_arguments(const Command& command, const std::vector<std::string>& words) {
  const std::vector<Option> options = options_of(command);
  const auto flag_of = [](const Option& option) { return front_end.spelling(option.name); };
  Node arguments{.kind = Node::Kind::map};
  std::size_t operands = 0;
  for (const po::option& found : split_words(options, words)) {
    const std::string& typed = found.original_tokens.front();
    if (found.string_key.empty() && !found.unregistered) {
      add_operand(arguments, command, typed, ++operands);
      continue;
    }
    const auto option = std::ranges::find(options, "--" + found.string_key, flag_of);
    if (option == options.end()) throw unknown_option(command, typed);
    // The library takes the next word as the value, even when that is the next option.
    if (found.original_tokens.size() > 1 && found.value.front().starts_with("--")) {
      throw BadInput(
          fmt::format("'{}' needs its {} before {}", typed, option->value, in_quotes(found.value.front())));
    }
    std::string value = found.value.empty() ? "true" : found.value.front();
    // It would also take `-o=FILE` for a file whose name starts with the sign.
    if (typed.starts_with(short_flag(*option) + "=")) value.erase(0, 1);
    add_value(arguments, *option, value);
  }
  return arguments;
}

}  // namespace battlecalc::cli
