#pragma once

#include "framework/config/roster/entry.hpp"

namespace battlecalc {

/// Adds the rows of the source's CSV files, and of the one sheet of its workbook that has units.
void add_sheet_entries(const RosterSource& source, RosterColumns& columns, RosterEntries& entries);

/// Throws BadInput if several have units. With none, it is the likeliest.
const Sheet& sheet_of_units(const std::vector<Sheet>& workbook, RosterColumns& columns);

/// The columns in the header of each of the source's sheets, found without reading the rest.
std::vector<const FileColumn*> sheet_headings(const RosterSource& source, RosterColumns& columns);

}  // namespace battlecalc
