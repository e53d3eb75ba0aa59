#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "framework/model/schema.hpp"

namespace battlecalc {

/// A place within a list or record, such as `1.attacks` within `weapons`.
struct ValuePart {
  const Field* field = nullptr;       ///< What is there.
  std::vector<std::size_t> places{};  ///< Among the `items` at each depth.
  std::string text{};                 ///< In its standard spelling, with a dot before each step.

  /// Null if `whole` does not reach so far.
  const Value* find(const Value& whole) const;
  /// `whole`, a value of `root`, with this part changed. Throws BadInput if that breaks a list's rules.
  Value changed(const Field& root, Value whole, Value part) const;
};

/// Follows `steps` into a value of `root`. Each is a field's name, an item's place from 1 or a record's name.
/// Throws BadInput with a suggestion.
ValuePart find_part(const Field& root, const Value& whole, std::span<const std::string> steps);

}  // namespace battlecalc
