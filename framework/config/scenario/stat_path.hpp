#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/config/load.hpp"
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

using detail::WrittenScenario;

/// One value of a scenario, looked up once so that it can be set many times.
struct StatPath {
  enum class Kind { stat, count, gear, rule, tactics, let };

  Kind kind = Kind::stat;
  const Field* field = nullptr;  ///< The fight that it was found in must outlive this.
  std::optional<Side> side{};    ///< Empty for a rule or a `let`.
  std::size_t unit = 0;          ///< The entry's place, from 0.
  std::string text{};            ///< The path in its standard spelling.
  std::string label{};           ///< For people: "Goblin count".

  bool is_same_as(const StatPath& other) const {
    return field == other.field && side == other.side && unit == other.unit;
  }

  /// Empty for an optional value that was left out.
  std::optional<Value> find(const WrittenScenario& written) const;
  /// In place of any formula. Get the value from `read_value`: only gear is checked here.
  void set(WrittenScenario& written, Value value) const;
};

/// Reads `attacker.attack`, `rules.terrain`, `tactics.attacker` or `let.level`. One of several entries is
/// picked by its place from 1 or by its name: `defender.2.count`, `defender.goblin.count`. Throws BadInput
/// with a suggestion.
StatPath resolve_path(const Ruleset& ruleset, const WrittenScenario& written, std::string_view path);

/// Each `let`, then each entry's count, gear and stats, then the tactics and the rules.
std::vector<StatPath> all_paths(const Ruleset& ruleset, const WrittenScenario& written);

/// Why `name` is none of the scenario's `let` values.
std::string unknown_let(std::string_view name, std::span<const std::string> known);

}  // namespace battlecalc
