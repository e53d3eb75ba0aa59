#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "framework/document/node.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// What `text` means as a value of `field`. Throws BadInput, with no location, naming the field and cause.
Value read_value(const Field& field, std::string_view text);

/// The same for a part of a document. Throws BadInput with each mistake, at its place.
Value read_value(const Field& field, const Node& node);

/// The text that `read_value` reads back as exactly `value`.
std::string write_value(const Field& field, const Value& value);

/// The same as one line of YAML, in quotes if it needs them.
std::string yaml_value(const Field& field, const Value& value);

/// What `field` takes, in words: "a whole number, at least 1".
std::string describe_values(const Field& field);

/// The name of `field` that `text` spells, or null.
const Value* find_named_value(const Field& field, std::string_view text);

/// The finite number that `text` is, in any locale: `12`, `010`, `+1.5`, `1e3`.
std::optional<double> parse_number(std::string_view text);

}  // namespace battlecalc
