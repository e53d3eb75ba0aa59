#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/file.hpp"
#include "framework/document/formats/sheet.hpp"
#include "framework/document/node.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

struct RosterIndex;

/// Where a roster's reading departs from the usual. Each part may be empty.
struct RosterManner {
  bool passes_over_slips = false;  ///< A column that is nearly a stat is only unused.
  std::function<std::string(const Field& stat, const std::string& value)> respell{};
  std::function<void(Node& members, const Schema&, const RosterIndex&)> respell_members{};  ///< Of a group.
};

/// A roster as its files hold it, before any ruleset gives its columns a meaning. Copies share the data.
struct RosterSource {
  struct Csv {
    std::string file;
    std::string text;  ///< Its separator, and its header from a title, can be told only by the names in it.
  };

  /// From YAML, JSON, XML or INI.
  struct Document {
    std::shared_ptr<const Node> root;
    bool is_xml = false;  ///< Its lists are elements that repeat.
  };

  std::string name{};      ///< For messages: the path of the file that holds the units.
  std::string encoding{};  ///< That was stated for that file, if any.
  std::vector<Csv> csv_files{};
  std::shared_ptr<const std::vector<Sheet>> workbook{};  ///< The sheets of which one holds the units.
  std::vector<Document> documents{};
  std::shared_ptr<const RosterManner> manner{};  ///< Null for the usual.

  // The rest is what its maps say. Where one map names another, its own keys come first.
  Node columns{};  ///< From the files' own names to stats.
  bool ignores_other_columns = false;
  bool ignores_missing_columns = false;
  Node derive{};              ///< From stats to formulas.
  std::vector<Node> where{};  ///< Conditions that each unit must meet.
  Node leave_out{};           ///< From reasons to the conditions under which a unit is refused.
  Node defaults{};            ///< Stats for the units that lack them.
  std::string element{};      ///< What holds one unit in a document, where its shape does not say.
  std::string sheet{};
  char decimal = 0;            ///< The sheets' decimal mark, if it was stated.
  Node ruleset{};              ///< The ruleset that the roster says it is for, if it says.
  FileAccess ruleset_files{};  ///< Where that is looked for, if it is a path.
};

/// What a scenario's `roster:` gives: a path, a list of units, or a map with `file` or `units`.
RosterSource read_roster_source(const Node& reference, const FileAccess& files);

/// A file in any of the formats, or a folder of XML files.
RosterSource load_roster_source(const std::filesystem::path& path, const std::string& encoding = {});

/// A roster's bytes, in the format that they or the ending of `name` show. It may refer to no file.
RosterSource parse_roster_source(std::string_view bytes, const std::string& name);

/// The same for a YAML or JSON file that has been read already.
RosterSource roster_source_of(Node document, const FileAccess& files);

/// Whether a file is YAML or JSON, and so may hold something other than a roster.
bool is_yaml_or_json(const std::filesystem::path& file, const std::string& encoding = {});

}  // namespace battlecalc
