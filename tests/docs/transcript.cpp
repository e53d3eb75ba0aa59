#include "transcript.hpp"

#include "tests/shell/shell.hpp"

namespace battlecalc::docs {
namespace {

std::string without_trailing_space(const std::string& line) {
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

void add_console_line(std::vector<Step>& steps, const std::string& line, int number) {
  if (line.starts_with("$ ")) {
    steps.push_back({.line = number, .command = line.substr(2)});
  } else if (steps.at(steps.size() - 1).command.ends_with('\\')) {
    steps.back().command += "\n" + line;
  } else {
    steps.back().text.push_back(line);
  }
}

}  // namespace

std::vector<Step> steps_of(const std::string& page) {
  enum class Block { none, console, file, other };
  std::vector<Step> steps;
  Block block = Block::none;
  int number = 0;
  for (const std::string& line : shell::lines_of(page)) {
    ++number;
    if (!line.starts_with("```")) {
      if (block == Block::console) add_console_line(steps, line, number);
      if (block == Block::file) steps.back().text.push_back(line);
    } else if (block != Block::none) {
      block = Block::none;
    } else if (const std::size_t name = line.find("file="); name != std::string::npos) {
      block = Block::file;
      steps.push_back({.line = number, .file = line.substr(name + 5)});
    } else {
      block = line == "```console" ? Block::console : Block::other;
    }
  }
  return steps;
}

bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown.front() == "...") {
    for (std::size_t skipped = 0; skipped <= printed.size(); ++skipped) {
      if (matches(shown.subspan(1), printed.subspan(skipped))) return true;
    }
    return false;
  }
  return !printed.empty() &&
         without_trailing_space(shown.front()) == without_trailing_space(printed.front()) &&
         matches(shown.subspan(1), printed.subspan(1));
}

}  // namespace battlecalc::docs
