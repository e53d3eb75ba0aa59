#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace battlecalc::reading {

struct Key {
  std::string name;
  /// The kind of map that it may hold, alone or in a list. In braces, it holds the author's own names, each
  /// for such a map. Empty if the language fixes no key within it.
  std::string_view holds{};
};

/// A kind of map in a ruleset's file.
struct MapKind {
  std::string_view name;  ///< After a dot comes the policy, where the keys depend on that.
  std::vector<Key> keys;
};

/// The one list of the language's keys, from which the readers and the JSON Schema both take theirs.
std::span<const MapKind> map_kinds();

std::vector<std::string> keys_of(std::string_view kind);

/// For an editor to complete and check a ruleset's keys.
std::string ruleset_json_schema();

}  // namespace battlecalc::reading
