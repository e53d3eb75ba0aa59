#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/config/roster/name_index.hpp"
#include "framework/config/roster/source.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// A piece of gear, and what it does to the unit that has it.
struct Item {
  std::string name{};
  std::vector<std::string> slots{};  ///< Folded. One with none never competes with another item.
  std::optional<double> cost{};
  Stats set{};
  Stats add{};  ///< What is added to dice is text with a sign.
  Stats multiply{};
};

/// The places of a unit's items in the scenario's list, ascending.
using Gear = std::vector<std::size_t>;

/// A scenario's `items`.
struct Items {
  std::vector<Item> all{};
  NameIndex index{};
  /// What gear adds to, where a unit leaves a stat to a formula.
  std::function<std::optional<Value>(const Unit&, const std::string& stat)> default_of{};

  /// Reads names with commas or `+` between them, or `none`. Throws BadInput, as for two in one slot.
  Gear read_gear(std::string_view names) const;
  Gear read_gear(const Node& names) const;

  std::vector<std::string> names_of(const Gear& gear) const;
  /// As `read_gear` reads it.
  std::string text_of(const Gear& gear) const;

  /// Every `set`, then the sums, then `multiply`, after which a whole stat is rounded down. Throws BadInput
  /// if that leaves a stat out of its bounds, or missing.
  void equip(const Schema& schema, const Gear& gear, Unit& unit) const;
};

/// An entry's `gear`. Null where the ruleset has a stat of that name.
const Field* gear_field(const Schema& schema);

/// What an item's map may hold, but for its name: `slot`, `cost`, each stat, `set.STAT` and `multiply.STAT`.
Schema item_schema(const Schema& schema);

/// Whether a value starts with a plus or a minus.
bool has_sign(std::string_view text);

/// Reads a file of items as a roster's would be. Throws BadInput.
Items read_items(RosterSource source, const Schema& schema, std::vector<std::string>& notes);

/// Reads a list of items, or what names a file of them as `roster:` would. `manner` may be null. Throws
/// BadInput.
Items read_items(const Node& items, const Schema& schema, const FileAccess& files,
                 const std::shared_ptr<const RosterManner>& manner, std::vector<std::string>& notes);

}  // namespace battlecalc
