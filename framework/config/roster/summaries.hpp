#pragma once

#include <span>

#include "framework/config/roster/entry.hpp"

namespace battlecalc {

/// Marks each of a sheet's rows that is named Total, Average or the like, and whose figures are the sums,
/// means or medians of its section or of the whole sheet.
void mark_summaries(std::span<RosterEntry> rows);

}  // namespace battlecalc
