#pragma once

#include <memory>
#include <string>

#include "framework/document/file.hpp"
#include "framework/document/node.hpp"
#include "framework/ruleset/registry.hpp"

namespace battlecalc {

/// What a document may refer to. As it starts, that is the registry alone, which suits a stranger's input.
struct Sources {
  const Registry& registry;
  FileAccess files{};
};

/// The ruleset that `reference` gives: a name, a path, or a map in the ruleset language.
std::shared_ptr<const Ruleset> find_ruleset(const Node& reference, const Sources& sources);

/// The same for a name or path that was typed.
std::shared_ptr<const Ruleset> find_ruleset(const std::string& name_or_path, const Sources& sources);

}  // namespace battlecalc
