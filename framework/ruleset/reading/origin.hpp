#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "framework/document/node.hpp"
#include "framework/ruleset/reading/game_files.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::detail {

/// The value of a stat that a unit does not give. It is empty if that rests on more than the unit.
using DefaultOf = std::function<std::optional<Value>(const Unit&, const std::string& stat)>;

/// What a ruleset in the language was compiled from. One that extends it is compiled from both
/// documents together, so that it can use and replace the other's names.
struct Origin {
  Node document;
  std::shared_ptr<const Ruleset> native{};  ///< The C++ ruleset beneath it, if any.
  std::vector<std::string> doubts{};
  std::string text{};        ///< Of its own file, if it was compiled from that.
  ReadGameFile read_file{};  ///< Finds the files that `text` names.
  DefaultOf default_of{};
};

}  // namespace battlecalc::detail

namespace battlecalc::reading {

using detail::DefaultOf;
using detail::Origin;

/// Gives `under` the keys of `document`, as when that extends or includes it.
void lay_file_over(const Node& document, Node& under);

/// The origin of `document`, given the ruleset that it extends, or null.
Origin origin_of(const Node& document, std::shared_ptr<const Ruleset> base);

}  // namespace battlecalc::reading
