#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/node.hpp"
#include "framework/ruleset/reading/game_files.hpp"
#include "framework/ruleset/registry.hpp"

namespace battlecalc {

/// Gives the ruleset that `extends` names. It throws BadInput when there is none.
using FindBase = std::function<std::shared_ptr<const Ruleset>(const Node& name)>;

/// The ruleset that a document in the ruleset language describes. Throws BadInput with all its mistakes.
/// Any file that it does not carry must have been read by `with_files_read`.
Ruleset compile_ruleset(const Node& document, const FindBase& find_base);

/// The same from a file's text, where `extends` may name only a ruleset of `registry`.
Ruleset compile_ruleset(std::string_view text, const std::string& file, const Registry& registry,
                        const ReadGameFile& read = files_on_disk());

/// The text that the form above compiled it from, carrying its other files; or "" for any other ruleset.
std::string yaml_of(const Ruleset& ruleset);

/// Notes on what a ruleset's formulas may say, but seldom mean.
std::vector<std::string> doubts_about(const Ruleset& ruleset);

}  // namespace battlecalc
