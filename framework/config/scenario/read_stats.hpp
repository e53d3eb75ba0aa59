#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/config/scenario/let.hpp"
#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// Where each path of a scenario was written, so that a ruleset's own checks can point at it.
using Locations = std::map<std::string, Location>;

/// What kind of map is read, and where it is in the scenario.
struct StatMap {
  const Schema& schema;
  bool rules = false;
  std::string path{};
  std::vector<std::string>
      other_keys{};  ///< What a unit's map may hold that is no stat, beside `unit` and `name`.

  const Lets* lets = nullptr;  ///< Unless this is null, a value may be a formula.
  /// Unless this is null, a key such as `weapons.1.attacks` changes a part of a value given here or in this.
  const Stats* inherited = nullptr;

  const std::vector<Field>& fields() const { return rules ? schema.rules : schema.stats; }
};

struct GivenStats {
  Stats values{};
  std::set<std::string> mentioned{};  ///< Also those that were wrong or misspelt, which are not missing too.
  std::vector<std::pair<const Field*, ValueFormula>> formulas{};
};

/// The parts of `weapons.1.attacks`.
std::vector<std::string> steps_in(std::string_view path);

/// "unknown stat 'atack' for my-game; did you mean 'attack'?"
std::string unknown_field(const StatMap& map, std::string_view key);

/// The value of `field` that a node holds. Throws BadInput.
Value read_node(const Field& field, const Node& node);

/// The same for a node that may hold a formula, which is then added to `given.formulas`.
Value read_node(const Field& field, const Node& node, const Lets* lets, GivenStats& given);

/// Reads each key of `node` as a field, but for a unit's `unit`, `name` and `other_keys`.
GivenStats read_stats(const Node& node, const StatMap& map, Locations& locations, Problems& problems);

/// The required fields that `stats` lacks.
std::vector<std::string> missing_fields(std::span<const Field> fields, const Stats& stats);

/// Only the schema's fields, in its order, with defaults for those that `stats` lacks.
Stats complete_stats(std::span<const Field> fields, const Stats& stats);

}  // namespace battlecalc
