#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "framework/document/errors.hpp"

namespace battlecalc {

/// A value of a YAML, JSON, CSV or XML file. Scalars stay text: only a schema knows what they mean.
struct Node {
  enum class Kind { null, scalar, list, map };

  /// The place in the file of the byte at `offset` in a scalar's text.
  struct Line {
    std::size_t offset;
    int line;
    int column;
  };

  Kind kind = Kind::null;
  std::string text{};
  std::vector<Node> children{};  ///< A list's items, or a map's values.
  Location where{};
  bool quoted = false;  ///< The text starts one column after `where`.
  std::string key{};    ///< As written, when this is a value of a map.
  Location key_where{};
  bool merged = false;              ///< It came from `<<`, so the map's own keys win over it.
  bool anchored = false;            ///< It was written with an `&anchor`.
  std::vector<Line> later_lines{};  ///< Where the text goes on after each line break in the file.

  /// The child whose key folds to the same name, or null.
  const Node* find(std::string_view name) const;

  /// Where a message about the whole of it should point: at its key, if it has one.
  const Location& start() const { return key_where.file.empty() ? where : key_where; }

  bool is_null() const { return kind == Kind::null; }
  bool is_scalar() const { return kind == Kind::scalar; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }
};

/// A list's items, or else the value itself, for a key that takes one or several.
template <class Value>
  requires std::same_as<std::remove_const_t<Value>, Node>
std::span<Value> one_or_more(Value& node) {
  return node.is_list() ? std::span<Value>{node.children} : std::span{&node, 1};
}

/// Whether a value is there to be referred to: it has an anchor, or holds only values that have.
bool is_template(const Node& node);

/// A map's value that is only text, with its key at the same place.
Node scalar_node(std::string key, std::string text, const Location& where = {});

/// Each key, at any depth, that its map has had before.
std::vector<Problem> repeated_keys(const Node& node);

/// Reads one YAML document, with aliases and merge keys resolved, or one of JSON, which may have comments and
/// trailing commas. `file` names it in errors.
Node parse_yaml(std::string_view text, const std::string& file);

/// The same, for a caller that lists `repeated_keys` among the document's other mistakes.
Node parse_yaml_keeping_repeats(std::string_view text, const std::string& file);

/// `text` as a value on one line of YAML, in quotes if it needs them.
std::string yaml_scalar(const std::string& text);

}  // namespace battlecalc
