#pragma once

#include <span>
#include <string>

#include "framework/config/roster/columns.hpp"

namespace battlecalc {

/// Throws BadInput for each `unused` column that is plainly a slip for one of the `absent` stats, if a unit
/// can do without that stat and so would fight with the wrong value.
void refuse_slips(std::span<const FileColumn* const> unused, std::span<const Field> absent,
                  const std::string& file);

}  // namespace battlecalc
