#pragma once

#include <string>
#include <string_view>

#include "framework/document/node.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// An entry's `status`. Null where there is nothing for it to set, or the ruleset has a stat of that name.
const Field* status_field(const Schema& schema);

/// The one of the schema's statuses that `name` means. Throws BadInput with a suggestion.
const Field& find_status(const Schema& schema, std::string_view name);

/// One status. For a condition, a number is its first field, `true` is its defaults and `false` is none.
Value read_one_status(const Field& status, const Node& node);

/// Reads `{health: 3, rage: 2}`, or names that each stand for `true`. Throws BadInput.
Stats read_status(const Schema& schema, const Node& node);

/// Reads an entry's `status` and then its keys such as `status.rage`. Throws BadInput.
Stats status_of_entry(const Schema& schema, const Node& entry);

/// As `read_status` reads it, on one line of YAML.
std::string write_status(const Schema& schema, const Stats& status);

}  // namespace battlecalc
