#pragma once

#include <cstddef>

#include "framework/document/errors.hpp"

namespace battlecalc {

inline constexpr std::size_t megabyte = 1 << 20;
inline constexpr std::size_t max_file_bytes = 16 * megabyte;
/// Lower, because the YAML parser may hold every token of a file before it reports the first.
inline constexpr std::size_t max_yaml_bytes = 4 * megabyte;
inline constexpr std::size_t max_unpacked_bytes =
    64 * megabyte;  ///< Of the parts of a workbook that are read.
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_values = 2'000'000;
inline constexpr std::size_t max_yaml_values = 500'000;
inline constexpr std::size_t max_sheet_cells = 5'000'000;
inline constexpr std::size_t max_sheet_columns = 16'384;
inline constexpr std::size_t max_folder_files = 100'000;

Refusal too_deep(const Location& where);
Refusal too_many_values(std::size_t limit, const Location& where);

/// Counts what a document has grown to, so that aliases or entities cannot blow it up.
struct DocumentSize {
  std::size_t values = 0;
  std::size_t bytes = 0;
  std::size_t most_values = max_values;

  /// Throws Refusal once the total is past a limit.
  void add(DocumentSize more, const Location& where);
};

}  // namespace battlecalc
