#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "framework/config/roster/name_index.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// `attacker.2.count` as its three parts. The last two may be empty.
struct PathParts {
  std::string head;  ///< Folded.
  std::string unit{};
  std::string key{};

  explicit PathParts(std::string_view path);

  /// Empty unless the head is a side.
  std::optional<Side> side() const;

  /// The place of the unit that is meant, from 0. Throws BadInput.
  std::size_t pick(const NameIndex& units) const;
};

/// Why `path` leads to no stat or rule, and what might have been meant.
std::string unknown_path(const Schema& schema, std::string_view path);

}  // namespace battlecalc
