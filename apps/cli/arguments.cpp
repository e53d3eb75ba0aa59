#include "apps/cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::cli {
namespace {

namespace po = boost::program_options;

std::vector<po::option> split_words(const std::vector<Option>& options,
                                    const std::vector<std::string>& words) {
  po::options_description described;
  for (const Option& option : options) {
    described.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
  }
  // An abbreviation that works today would break on the day that an option is added.
  constexpr int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(described).style(style).allow_unregistered().run().options;
  } catch (const po::error& error) {
    throw BadInput(printable(error.what()));
  }
}

BadInput unknown_option(const Command& command, const std::string& word) {
  std::vector<std::string> known;
  for (const Option& option : options_of(command)) known.push_back("--" + option.name);
  const std::string typed = word.substr(0, word.find('='));
  const std::string suggestion = did_you_mean(typed, known);
  return BadInput(fmt::format(
      "{} has no option {}{}", command.name, in_quotes(typed),
      suggestion.empty() ? fmt::format("; see 'battlecalc {} --help'", command.name) : suggestion));
}

std::string checked_value(const Option& option, const std::string& text) {
  if (option.choices.empty()) return text;
  const Field field{.name = "--" + option.name,
                    .type = Type::choice,
                    .names = {option.choices.begin(), option.choices.end()}};
  return read_value(field, text).text;
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  const Operands& wanted = command.operands;
  if (operands.size() < wanted.least) {
    throw BadInput(fmt::format("{0} needs {1}; see 'battlecalc {0} --help'", command.name, wanted.usage));
  }
  if (operands.size() > wanted.most) {
    throw BadInput(
        fmt::format("{} is one word too many for 'battlecalc {}'; a value with spaces needs quotes",
                    in_quotes(operands[wanted.most]), trim(command.name + " " + wanted.usage)));
  }
}

}  // namespace

Arguments::Arguments(const Command& command, const std::vector<std::string>& words) {
  const std::vector<Option> options = options_of(command);
  for (const po::option& found : split_words(options, words)) {
    if (found.position_key >= 0) {
      if (found.value.empty() || found.value.front().empty()) throw BadInput("one of the arguments is empty");
      operands_.push_back(found.value.front());
      continue;
    }
    const auto option = std::ranges::find(options, found.string_key, &Option::name);
    if (option == options.end()) {
      throw unknown_option(command,
                           found.original_tokens.empty() ? found.string_key : found.original_tokens.front());
    }
    if (has(option->name) && !option->repeats) throw BadInput("'--" + option->name + "' is given twice");
    // The library takes the next word as the value, even when that is the next option.
    if (found.original_tokens.size() > 1 && found.value.front().starts_with("--")) {
      throw BadInput(fmt::format("'--{}' needs its {} before {}", option->name, option->value,
                                 in_quotes(found.value.front())));
    }
    given_[option->name].push_back(found.value.empty() ? "" : checked_value(*option, found.value.front()));
  }
  check_operands(command, operands_);
}

std::vector<std::string> Arguments::values(const std::string& option) const {
  return has(option) ? given_.at(option) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(const std::string& option) const {
  return has(option) ? std::optional{given_.at(option).back()} : std::nullopt;
}

std::optional<std::int64_t> Arguments::whole(const std::string& option, std::int64_t min,
                                             std::int64_t max) const {
  if (!has(option)) return std::nullopt;
  const Field field{.name = "--" + option, .type = Type::whole, .min = min, .max = max};
  return static_cast<std::int64_t>(read_value(field, *text(option)).number);
}

}  // namespace battlecalc::cli
