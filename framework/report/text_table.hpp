#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/table.hpp"
#include "framework/report/text.hpp"

namespace battlecalc {

inline constexpr std::string_view usual_dash_note =
    "A dash marks a figure that does not apply, or has no finite value.";

/// A table whose numbers are already rounded and formatted for people.
struct TextTable {
  struct Heading {
    std::string text{};
    Align align = Align::left;
    bool bar = false;  ///< The cells are bars.
  };

  std::string title{};
  std::vector<Heading> headings{};
  std::vector<std::vector<std::string>> rows{};
  std::vector<std::string> notes{};
  std::size_t key_columns =
      1;  ///< Those that name a row, and are repeated if the table is cut to fit the page.
  std::string_view dash_note = usual_dash_note;
};

inline constexpr std::string_view undefined_text = "–";

/// The headings of columns that qualify the one before, and so stay beside it.
inline constexpr std::string_view error_heading = "error";
inline constexpr std::string_view change_heading = "change";

std::string cell_text(const Cell& cell, Quantity quantity);

bool has_a_dash(const std::vector<std::string>& row);

/// Its notes, and what a dash means if it has one.
std::vector<std::string> notes_of(const TextTable& table);

/// Formats rows for people. A sample of them decides each column's alignment and the scale of its bars.
class RowFormatter {
 public:
  explicit RowFormatter(const Table& sample);

  std::vector<TextTable::Heading> headings() const;
  std::vector<std::string> operator()(const Row& row) const;

 private:
  struct FormattedColumn {
    Column column;
    Align align = Align::left;
    double full_bar = 0;
  };
  std::vector<FormattedColumn> columns_;
};

TextTable text_table(const Table& table);

/// Lays a table out as Markdown if the style says so, and otherwise as aligned text that wraps to fit the
/// page.
struct TableFormatter {
  std::string head;  ///< The title and the headings.
  std::function<std::string(const std::vector<std::string>&)> row;
};
TableFormatter table_formatter(const TextTable& sample, const Style& style);

/// What follows a table's rows.
std::string notes_block(const std::vector<std::string>& notes, const Style& style);

/// The whole table, or nothing when it has no rows. Text that is too wide for the page is cut into several.
std::string table_block(const TextTable& table, const Style& style);

}  // namespace battlecalc
