#pragma once

#include <string>
#include <vector>

namespace battlecalc::cli {

struct Example {
  std::string purpose;
  std::string command;  ///< As typed, from `battlecalc` on.
};

/// What a newcomer should try first.
std::vector<Example> first_examples();

/// Those that end a command's help. They stand apart from the commands because they name games.
std::vector<Example> examples_of(const std::string& command);

}  // namespace battlecalc::cli
