#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "framework/config/keys.hpp"
#include "framework/config/sources.hpp"

namespace battlecalc {

/// What a file holds, by its format and its keys.
FileKind kind_of_file(const std::filesystem::path& file, const std::string& encoding = {});

struct Checked {
  FileKind kind;
  std::string summary;  ///< "a scenario for my-game", "the ruleset my-game; 3 checks pass".
  std::vector<std::string> notes{};
};

/// A ruleset, and the name or path that it was given by.
struct NamedRuleset {
  std::string reference{};
  std::shared_ptr<const Ruleset> ruleset{};  ///< Null if there is none, or its file has mistakes.
};

/// The rulesets that files are held to.
struct CheckedAgainst {
  NamedRuleset stated{};                  ///< For every scenario and roster.
  std::vector<NamedRuleset> alongside{};  ///< For a roster that names none, in place of the built-in ones.
};

/// `paths`, with each folder's scenarios and rulesets in its place. A folder with none stays, as a roster's.
std::vector<std::string> with_folders_opened(std::span<const std::string> paths, const std::string& encoding);

/// Those of `files` that hold a ruleset.
std::vector<NamedRuleset> rulesets_among(std::span<const std::string> files, const Sources& sources);

/// A roster has none of its game's stats, so it needs a map.
class UnmappedRoster : public BadInput {
 public:
  using BadInput::BadInput;
};

/// Checks a file of any kind, and runs a ruleset's `checks` or a scenario's `expect`. Throws BadInput with
/// all its mistakes.
Checked check_file(const std::filesystem::path& file, const Sources& sources,
                   const CheckedAgainst& against = {});

/// The same for a document that has been read, or that a program has made.
Checked check_document(Node document, const Sources& sources, const CheckedAgainst& against = {});

/// The text of a first map for a roster's file.
std::string draft_map(const std::filesystem::path& file, const Sources& sources,
                      const CheckedAgainst& against = {});

/// Runs the `checks` of the document that `ruleset` was compiled from, and gives their number. Throws
/// BadInput with each that fails.
std::size_t run_checks(const std::shared_ptr<const Ruleset>& ruleset, const Node& document,
                       const Settings& settings = {});

}  // namespace battlecalc
