#pragma once

#include <string_view>

#include "framework/config/roster/entry.hpp"

namespace battlecalc {

/// Adds the units of the source's YAML, JSON and XML, which are found by their shape or by its `element`.
void add_document_entries(const RosterSource& source, RosterColumns& columns, RosterEntries& entries);

/// One map of a document, taken as a unit.
RosterEntry entry_of_map(const Node& map, bool is_xml, RosterColumns& columns);

/// The name in `<stat name="health" value="5"/>`, which stands for `health: 5`; or null.
const Node* name_of_pair(const Node& node);

}  // namespace battlecalc
