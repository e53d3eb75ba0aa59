#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "framework/model/table.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// A grid is held whole to be drawn, so neither of its sides is longer than this.
inline constexpr std::int64_t max_grid_side = 200;

/// With more columns than this, a grid has shades but no numbers.
inline constexpr std::int64_t max_numbered_columns = 30;

/// Draws one metric of a table with two keys and then figure columns: the first key runs down, and the
/// second, which has `width` values, runs across. A wide grid is cut into panels that fit the page.
std::string shaded_grid(const Table& table, std::size_t width, std::size_t metric, const Style& style);

}  // namespace battlecalc
