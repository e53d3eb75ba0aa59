#include "apps/cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "apps/cli/own_commands.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/text.hpp"

namespace battlecalc::cli {
namespace {

constexpr int option_column = 25;
constexpr int command_column = 13;

/// `text` beside `term`, or under it when the term is too long.
std::string entry(const std::string& term, const std::string& text, int column) {
  const std::string lead = "  " + term + "  ";
  if (display_width(lead) <= column) return paragraph(text, pad(lead, column));
  return "  " + term + "\n" + paragraph(text, pad("", column));
}

/// Breaks only before an option, and as a shell would have it, so that the lines can be pasted.
std::string command_lines(const std::string& command) {
  std::string lines;
  std::string line = "  ";
  for (std::size_t start = 0, end = 0; start < command.size(); start = end) {
    end = std::min(command.find(" --", start + 1), command.size());
    const std::string part = command.substr(start, end - start);
    if (start > 0 && display_width(line + part) > page_width - 2)
      lines += std::exchange(line, "   ") + " \\\n";
    line += part;
  }
  return lines + line + "\n";
}

std::string examples_block(const std::vector<Example>& examples) {
  std::vector<std::string> blocks;
  blocks.reserve(examples.size());
  for (const auto& [purpose, command] : examples) {
    std::string comment;
    for (const std::string& line : wrap(purpose, page_width - 4)) comment += "  # " + line + "\n";
    blocks.push_back(comment + command_lines(command));
  }
  return blocks.empty() ? "" : "Examples:\n" + join_blocks(blocks);
}

}  // namespace

std::string usage_of(const Command& command) {
  const std::string& operands = command.operands.option.value;
  return fmt::format("battlecalc {}{}{} [OPTIONS]", command.name, operands.empty() ? "" : " ", operands);
}

std::string usage_of(const Option& option) {
  const std::string flag = short_flag(option);
  return (flag.empty() ? "" : flag + ", ") +
         std::string{trim(front_end.spelling(option.name) + " " + option.value)};
}

std::string command_help(const Command& command) {
  std::vector<std::string> blocks{"Usage: " + usage_of(command) + "\n",
                                  paragraph(command.summary + ". " + command.description)};
  for (const commands::OptionGroup& group : command.groups) {
    if (group.options.empty()) continue;
    blocks.push_back(group.title + ":\n");
    for (const Option& option : group.options)
      blocks.back() += entry(usage_of(option), help_of(option), option_column);
  }
  blocks.push_back(examples_block(examples_of(command.name)));
  return join_blocks(blocks);
}

std::string program_help(const std::vector<Command>& commands) {
  std::string list = "Commands:\n";
  for (const Command& command : commands) list += entry(command.name, command.summary, command_column);
  return join_blocks({
      fmt::format("battlecalc: {}\n", program_summary),
      "Usage: battlecalc COMMAND [OPTIONS]\n",
      list,
      "Options:\n" +
          entry("--help", "Show this, or after a command, its options and examples", command_column) +
          entry("--version", "Show the version", command_column),
      examples_block(first_examples()),
  });
}

}  // namespace battlecalc::cli
