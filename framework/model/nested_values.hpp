#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// What `read_value`, `write_value` and `describe_values` do for a list or a record.
Value read_nested(const Field& field, std::string_view text);
std::string write_nested(const Field& field, const Value& value);
std::string describe_nested(const Field& field);

/// Whether `text` is a list or map in YAML's flow style.
constexpr bool has_brackets(std::string_view text) { return text.starts_with('[') || text.starts_with('{'); }

/// A scalar that `has_brackets`, as the list or map that it spells, with each part at the scalar's own place.
Node parse_flow(const Node& scalar);

/// A value, or a part of a document, as it is written inside YAML's brackets.
std::string flow_value(const Field& field, const Value& value);
std::string flow_text(const Node& node);

/// The pieces between each `separator` that is outside brackets and the quotes within them, trimmed.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator);

/// Throws BadInput if a list is too short or too long, or repeats an item where it may not.
void check_list(const Field& field, const Value& list);

/// The values within `value`, at any depth, and itself.
std::size_t count_parts(const Value& value);
/// The values within all their lists and records.
std::size_t count_nested(const Stats& stats);

/// Throws Refusal if one value of `field` may not have so many parts.
void check_size(const Field& field, std::size_t parts);

/// A record while it is read.
struct RecordDraft {
  const RecordKind& kind;
  std::string id{};
  std::string name{};
  std::vector<std::optional<Value>> values = std::vector<std::optional<Value>>(kind.fields.size());

  /// Takes what a map gives, over the values of any record of the table that it names.
  void read(const Node& map, Problems& problems);
  /// With the kind's defaults for the rest. Throws BadInput if a field that has none is left.
  Value finish();
};

}  // namespace battlecalc
