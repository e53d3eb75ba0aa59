#pragma once

#include <functional>
#include <memory>
#include <string>

#include "framework/config/scenario/items.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::upgrade {

/// Says in full what version 1 took a name to mean: the one entry that it was a prefix of, whatever others
/// held the word, and in `goblin 4` a goblin with 4 health.
struct OldNames {
  const Schema& schema;
  const RosterIndex& roster;
  bool has_counts = false;
  const Items* items = nullptr;
  NameIndex first{};  ///< The first units of `roster`, if even a prefix of theirs came before all others.
  /// Builds the game's last release, if it has since gained units that a prefix might also mean.
  std::function<std::shared_ptr<const Ruleset>()> released{};

  /// What cannot be read is left as it is, for the reader to explain.
  void spell_out_side(Node& side) const;
  /// The same for a side that has to stay in the short form.
  void spell_out_text(std::string& side) const;
  /// One key of a unit's map.
  void spell_out_key(Node& value) const;
};

}  // namespace battlecalc::upgrade
