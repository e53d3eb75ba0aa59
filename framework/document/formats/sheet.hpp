#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/document/errors.hpp"

namespace battlecalc {

/// The cells of a CSV file, or of one sheet of a workbook. Empty rows and cells are left out.
struct Sheet {
  struct Cell {
    enum class Kind {
      text,
      number,  ///< As a workbook stores it, with a decimal point whatever it shows.
      error,   ///< The text says what is wrong, as in "holds the error #REF!".
    };

    std::string text;
    std::size_t index = 0;  ///< Its place in the row, from 0.
    int line = 0;
    int column = 0;
    Kind kind = Kind::text;
    bool hidden = false;  ///< Its row or its column is.
  };

  struct Row {
    std::vector<Cell> cells{};
    std::size_t width = 0;  ///< With the empty cells.
  };

  std::string file{};
  std::string name{};  ///< In its workbook; empty for CSV.
  char separator = ',';
  std::vector<Row> rows{};
  bool is_transposed = false;  ///< Its rows are the file's columns.

  /// A line and column of CSV, or a workbook's `units.xlsx:Units!C4`.
  Location where(const Cell& cell) const;
};

/// Whether a cell's text is a name that the reader is looking for.
using IsKnownName = std::function<bool(const std::string&)>;

struct SheetHeader {
  std::size_t row = 0;
  std::pair<std::ptrdiff_t, std::size_t> known_and_filled{};
};

inline constexpr std::size_t rows_searched_for_header = 100;

/// The early row with the most known names, and then the most cells. What is above it is a title.
SheetHeader find_header(const Sheet& sheet, const IsKnownName& is_known);

/// Reads a table whose cells are parted by commas, semicolons, tabs, bars or what a first line such as
/// `sep=:` names: whichever gives the best header.
Sheet parse_csv(std::string_view text, const std::string& file, const IsKnownName& is_known);

/// The same, of only the rows in which a header is looked for.
Sheet parse_top_of_csv(std::string_view text, const IsKnownName& is_known);

}  // namespace battlecalc
