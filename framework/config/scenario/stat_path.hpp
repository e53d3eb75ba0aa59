#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/config/roster/name_index.hpp"
#include "framework/model/schema.hpp"
#include "framework/model/value_part.hpp"

namespace battlecalc {

/// `attacker.2.count` as its three parts. The last two may be empty.
struct PathParts {
  std::string head;  ///< Folded.
  std::string unit{};
  std::string key{};

  explicit PathParts(std::string_view path);

  /// With a `key` such as `weapons.1.attacks` or `status.rage`, if the path goes on into a list, record or
  /// status.
  PathParts within(const Schema& schema) const;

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
  enum class Kind { stat, count, gear, rule, tactics, let, status };

  Kind kind = Kind::stat;
  const Field* field = nullptr;   ///< The fight that it was found in must outlive this.
  std::optional<Side> side{};     ///< Empty for a rule or a `let`.
  std::size_t unit = 0;           ///< The entry's place, from 0.
  std::string text{};             ///< The path in its standard spelling.
  std::string label{};            ///< For people: "Goblin count".
  const Field* holder = nullptr;  ///< The list or record that it is a `part` of, if any.
  ValuePart part{};

  bool is_same_as(const StatPath& other) const {
    const auto [own, others] = std::ranges::mismatch(part.places, other.part.places);
    const bool one_holds_the_other = own == part.places.end() || others == other.part.places.end();
    return &whole() == &other.whole() && side == other.side && unit == other.unit && one_holds_the_other;
  }

  const Field& whole() const { return holder ? *holder : *field; }

  /// Empty for an optional value that was left out.
  std::optional<Value> find(const WrittenScenario& written) const;
  /// The same, but a stat that is left to a formula of the unit's others has that formula's value.
  std::optional<Value> in_force(const Ruleset& ruleset, const WrittenScenario& written) const;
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
