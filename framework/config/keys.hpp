#pragma once

#include <span>
#include <string>
#include <string_view>

#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"

namespace battlecalc {

enum class FileKind { scenario, ruleset, roster };

/// What a YAML or JSON document is, by its keys.
FileKind kind_of_document(const Node& document);

/// "; did you mean 'x'?" or, with nothing near, "; expected a, b or c".
std::string suggest(std::string_view name, std::span<const std::string> known);

/// Takes out the keys that are there to hold anchors: those that do, and are nothing like a `known` one.
void erase_own_keys(Node& map, std::span<const std::string> known);

/// Adds a problem for each key of `map` that is not `known`.
void check_keys(const Node& map, std::span<const std::string> known, Problems& problems);

/// A scalar's text, trimmed; empty for null. Throws BadInput for a list or map.
std::string text_of(const Node& node);

/// The child with this key, added as null if there is none.
Node& child_of(Node& map, std::string_view key);

}  // namespace battlecalc
