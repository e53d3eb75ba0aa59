#pragma once

#include <string>
#include <string_view>

#include "battlecalc/model/schema.hpp"

namespace battlecalc {

/// What `text` means as a value of `field`. Throws BadInput, with no location, naming the field and cause.
Value read_value(const Field& field, std::string_view text);

/// The text that `read_value` reads back as exactly `value`.
std::string write_value(const Field& field, const Value& value);

}  // namespace battlecalc
