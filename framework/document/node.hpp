#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "battlecalc/document/errors.hpp"

namespace battlecalc {

/// A value of a YAML, JSON, CSV or XML file. Scalars stay text: only a schema knows what they mean.
struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string text{};
  std::vector<Node> children{};  ///< A list's items, or a map's values.
  Location where{};
  bool quoted = false;  ///< The text starts one column after `where`.
  std::string key{};    ///< As written, when this is a value of a map.
  Location key_where{};

  /// The child whose key folds to the same name, or null.
  const Node* find(std::string_view name) const;
};

/// Reads one YAML or JSON document, with aliases and merge keys resolved. `file` names it in errors.
Node parse_yaml(std::string_view text, const std::string& file);

}  // namespace battlecalc
