#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace battlecalc {

enum class RosterFormat {
  csv,
  document,  ///< YAML or JSON.
  xml,
  ini,
  workbook,
};

/// What an ending such as `.csv` says, if anything.
std::optional<RosterFormat> format_of_ending(const std::string& ending);

/// By the ending that a map states, or else the file's own, or else its content. Throws BadInput for a format
/// that is known, and not read.
RosterFormat format_of_file(std::string_view bytes, const std::filesystem::path& file,
                            const std::string& encoding, const std::string& stated_ending = {});

}  // namespace battlecalc
