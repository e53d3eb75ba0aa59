#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/file.hpp"
#include "framework/document/node.hpp"

namespace battlecalc {

/// A roster as its files hold it, before any ruleset gives its columns a meaning.
struct RosterSource {
  struct Sheet {
    std::string file;
    std::string text;  ///< CSV, whose header can be told from a title only by the names in it.
  };

  std::string name{};  ///< For messages.
  std::vector<Sheet> sheets{};
  std::vector<Node> documents{};  ///< From YAML, JSON or XML.
  Node columns{};                 ///< A map from the files' own names to stats.
  Node defaults{};                ///< A map of stats for the units that lack them.
  std::string element{};          ///< What holds one unit in a document, where its shape does not say.
  char decimal = 0;               ///< The sheets' decimal mark, if it was stated.
  Node ruleset{};                 ///< The ruleset that the roster says it is for, if it says.
  FileAccess ruleset_files{};     ///< Where that is looked for, if it is a path.
};

/// What a scenario's `roster:` gives: a path, a list of units, or a map with `file` or `units`.
RosterSource read_roster_source(const Node& reference, const FileAccess& files);

/// A YAML, JSON, CSV or XML file, or a folder of XML files.
RosterSource load_roster_source(const std::filesystem::path& path, const std::string& encoding = "UTF-8");

/// A roster's text, in the format that the ending of `name` gives. It may refer to no file.
RosterSource parse_roster_source(std::string_view text, const std::string& name);

}  // namespace battlecalc
