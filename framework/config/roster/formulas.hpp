#pragma once

#include <string>
#include <vector>

#include "framework/config/roster/notes.hpp"

namespace battlecalc {

/// A map's `where`, `leave_out` and `derive`.
class MapFormulas {
 public:
  /// Their mistakes of syntax go to `problems`.
  MapFormulas(const RosterSource& source, Problems& problems);

  /// Each name that they use, folded, once.
  const std::vector<FormulaName>& names() const { return names_; }

  /// Drops the entries that fail a `where`, marks those to leave out, and gives each a cell for each stat
  /// under `derive`. A mistake in a formula goes to `problems`, and one that only some entry shows goes to
  /// that entry.
  void apply(std::vector<RosterEntry>& entries, RosterColumns& columns, const Schema& schema,
             RosterNotes& notes, Problems& problems) const;

 private:
  const RosterSource& source_;
  std::vector<FormulaName> names_;
};

}  // namespace battlecalc
