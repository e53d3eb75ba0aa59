#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "framework/document/formats/sheet.hpp"

namespace battlecalc {

/// A sheet's header as one row, though it may be written on two.
struct Headings {
  Sheet::Row row{};
  std::size_t first_data_row = 0;
};

/// Under `Melee`, the heading `damage` is `Melee damage` if that is known. Where it needs telling from
/// another it is `Melee.damage`.
Headings find_headings(const Sheet& sheet, const IsKnownName& is_known);

/// The column, among the first two, that has more known names than any row, and none of them twice.
std::optional<std::size_t> column_of_headings(const Sheet& sheet, const IsKnownName& is_known);

/// The sheet with its columns as rows, from `first_column` on. Each cell keeps its place in the file.
Sheet transposed(Sheet sheet, std::size_t first_column);

}  // namespace battlecalc
