#pragma once

#include <span>
#include <string>
#include <vector>

namespace battlecalc::docs {

/// One thing that a page of the manual does: write a file, or run a command and show what it prints.
struct Step {
  int line;
  std::string file{};
  std::string command{};
  std::vector<std::string> text{};  ///< The file's lines, or the command's.
};

/// The steps in a page's `console` and `file=NAME` blocks.
std::vector<Step> steps_of(const std::string& page);

/// Whether `printed` is what a page shows. A line of `...` stands for any lines, or none.
bool matches(std::span<const std::string> shown, std::span<const std::string> printed);

}  // namespace battlecalc::docs
