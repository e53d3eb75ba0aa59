#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "framework/model/scenario.hpp"

namespace battlecalc {

/// One stat or rule of a scenario, looked up once so that it can be set many times.
struct StatPath {
  const Field* field = nullptr;  ///< In the schema, which must outlive this.
  std::optional<Side> side{};    ///< Empty for a rule.
  std::size_t unit = 0;          ///< From 0.
  std::string text{};            ///< The path in its standard spelling.

  /// Null for an optional value that was left out.
  const Value* find(const Scenario& scenario) const;
  /// The value is not checked: get it from `read_value`.
  void set(Scenario& scenario, Value value) const;
};

/// Reads `attacker.attack` or `rules.terrain`. One of several units is picked by its place from 1 or by
/// its name: `attacker.2.count`, `attacker.archer.count`. Throws BadInput with a suggestion.
StatPath resolve_path(const Schema& schema, const Scenario& scenario, std::string_view path);

}  // namespace battlecalc
