#pragma once

#include <optional>
#include <string>

#include "framework/model/result.hpp"
#include "framework/report/text_table.hpp"

namespace battlecalc {

/// A histogram as about ten rows of bars, with its median and range. Empty when it has no shape to show.
std::optional<TextTable> histogram_table(const Histogram& histogram, const std::string& heading,
                                         bool with_at_least = false);

}  // namespace battlecalc
