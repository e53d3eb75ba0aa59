#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "framework/config/keys.hpp"
#include "framework/config/sources.hpp"

namespace battlecalc {

/// What a file holds, by its ending and its keys.
FileKind kind_of_file(const std::filesystem::path& file, const std::string& encoding = "UTF-8");

struct Checked {
  FileKind kind;
  std::string summary;  ///< "a scenario for my-game", "the ruleset my-game; 3 checks pass".
  std::vector<std::string> notes{};
};

/// Checks a file of any kind, and runs a ruleset's `checks`. Throws BadInput with all its mistakes.
/// `ruleset`, if given, is the one that a scenario or roster is held to.
Checked check_file(const std::filesystem::path& file, const Sources& sources,
                   const std::shared_ptr<const Ruleset>& ruleset = {});

/// Runs the `checks` of the document that `ruleset` was compiled from, and gives their number. Throws
/// BadInput with each that fails.
std::size_t run_checks(const std::shared_ptr<const Ruleset>& ruleset, const Node& document,
                       const Settings& settings = {});

}  // namespace battlecalc
