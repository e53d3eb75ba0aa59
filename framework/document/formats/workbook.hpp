#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "framework/document/formats/sheet.hpp"

namespace battlecalc {

/// Whether `bytes` start as a workbook's do, be it one that can be read or not.
bool looks_like_workbook(std::string_view bytes);

/// The sheet of an .xlsx file that is called `wanted` or, if that is empty, all that are not hidden. A
/// formula gives the value that was saved with it, and a merged cell gives its own to all that it covers.
std::vector<Sheet> parse_workbook(std::string_view bytes, const std::string& file,
                                  const std::string& wanted = {});

}  // namespace battlecalc
