#pragma once

#include "framework/config/roster/columns.hpp"
#include "framework/document/formats/csv.hpp"

namespace battlecalc {

/// Rewrites a sheet's decimal commas as points. `1,500` could mean two things, as could `1.500` where
/// commas may be decimal: each is a problem, and is emptied, unless `decimal` gives the sheet's mark.
void settle_decimal_marks(CsvTable& sheet, const RosterColumns& columns, char decimal, Problems& problems);

}  // namespace battlecalc
