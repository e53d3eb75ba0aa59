#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "framework/document/file.hpp"
#include "framework/document/node.hpp"
#include "framework/model/file_version.hpp"
#include "framework/ruleset/registry.hpp"

namespace battlecalc {

/// What a document may refer to. As it starts, that is the registry alone, which suits a stranger's input.
struct Sources {
  const Registry& registry;
  FileAccess files{};
};

/// The ruleset that `reference` gives: a name, a path, or a map in the ruleset language.
/// `version` is that of the file that holds the reference.
std::shared_ptr<const Ruleset> find_ruleset(const Node& reference, const Sources& sources,
                                            FileVersion version = {});

/// The ruleset in a file's text, where `extends` may name only a ruleset of `registry`.
std::shared_ptr<const Ruleset> parse_ruleset(std::string_view text, const std::string& file,
                                             const Registry& registry);

/// The ruleset of a name or path that was typed.
std::shared_ptr<const Ruleset> find_ruleset(const std::string& name_or_path, const Sources& sources);

}  // namespace battlecalc
