#include "framework/document/formats/sheet.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// Hands libcsv one cell at a time, since it keeps no count of lines.
class CsvRows {
 public:
  CsvRows(std::string_view text, char delimiter, const std::string& file)
      : unread_(text), delimiter_(delimiter), here_{file, 1, 1} {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser_, megabyte / 16);
  }
  CsvRows(const CsvRows&) = delete;
  CsvRows& operator=(const CsvRows&) = delete;
  ~CsvRows() { csv_free(&parser_); }

  /// Nothing at the end.
  std::optional<Sheet::Row> next() {
    if (unread_.empty()) return std::nullopt;
    // libcsv says nothing of a blank line.
    if (const std::size_t end = unread_.find_first_not_of(" \t");
        end < unread_.size() && unread_[end] == '\n') {
      unread_.remove_prefix(end + 1);
      ++here_.line;
      return Sheet::Row{};
    }
    for (bool row_ended = false; !row_ended;) row_ended = read_cell();
    return std::exchange(row_, {});
  }

  /// Where a quote that is never closed made the reading stop.
  const std::optional<Location>& unclosed() const { return unclosed_; }

 private:
  static void on_cell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvRows*>(self)->cell_ = size == 0 ? "" : trim({static_cast<const char*>(bytes), size});
  }

  /// Says whether the cell was its row's last.
  bool read_cell() {
    const int line = here_.line;
    const int column = here_.column;
    const auto is_end = [&](char letter) { return letter == delimiter_ || letter == '\n'; };
    csv_set_opts(&parser_, 0);
    bool ends_line = false;
    for (cell_.reset(); !cell_;) {
      const auto length = static_cast<std::size_t>(std::ranges::find_if(unread_, is_end) - unread_.begin());
      const std::string_view piece = unread_.substr(0, length + 1);
      if (piece.empty() ||
          csv_parse(&parser_, piece.data(), piece.size(), on_cell, nullptr, this) < piece.size()) {
        unclosed_ = {here_.file, line, column};
        unread_ = {};
        return true;
      }
      unread_.remove_prefix(piece.size());
      ends_line = piece.ends_with('\n');
      here_.line += ends_line ? 1 : 0;
      here_.column = ends_line ? 1 : here_.column + static_cast<int>(count_characters(piece));
      if (!ends_line || cell_) continue;
      // A stray quote within a line is only text, but a cell that runs over lines must close as it should.
      csv_set_opts(&parser_, CSV_STRICT);
    }
    if (!cell_->empty()) row_.cells.push_back({std::move(*cell_), row_.width, line, column});
    if (++row_.width > max_sheet_columns) unread_ = {};
    return ends_line || unread_.empty();
  }

  csv_parser parser_{};
  std::string_view unread_;
  char delimiter_;
  Location here_;
  std::optional<std::string> cell_;
  Sheet::Row row_;
  std::optional<Location> unclosed_;
};

/// The separator that Excel's `sep=;` names on a first line, or 0.
char stated_separator(std::string_view text) {
  std::string_view line = text.substr(0, text.find('\n'));
  if (line.starts_with('"')) line.remove_prefix(1);
  return line.size() > 4 && fold_name(line.substr(0, 4)) == "sep=" && line[4] != '"' ? line[4] : '\0';
}

/// `A` to `Z`, then `AA`.
std::string column_letters(std::size_t index) {
  const char last = static_cast<char>('A' + index % 26);
  return index < 26 ? std::string(1, last) : column_letters(index / 26 - 1) + last;
}

}  // namespace

Location Sheet::where(const Cell& cell) const {
  if (name.empty()) return {file, cell.line, cell.column};
  return {fmt::format("{}:{}!{}{}", file, printable(name),
                      column_letters(static_cast<std::size_t>(cell.column - 1)), cell.line)};
}

SheetHeader find_header(const Sheet& sheet, const IsKnownName& is_known) {
  SheetHeader best;
  for (std::size_t row = 0; row < std::min(sheet.rows.size(), rows_searched_for_header); ++row) {
    const std::vector<Sheet::Cell>& cells = sheet.rows[row].cells;
    const auto known =
        std::ranges::count_if(cells, [&](const Sheet::Cell& cell) { return is_known(cell.text); });
    if (std::pair(known, cells.size()) > best.known_and_filled) best = {row, {known, cells.size()}};
  }
  return best;
}

Sheet parse_top_of_csv(std::string_view text, const IsKnownName& is_known) {
  const std::string top = std::string(text.substr(0, megabyte / 4)) + '\n';
  const char stated = stated_separator(top);
  Sheet best;
  std::pair<std::ptrdiff_t, std::size_t> best_score{-1, 0};
  for (const char separator : {stated, ',', ';', '\t', '|'}) {
    if (separator == '\0') continue;
    Sheet sheet{.separator = separator};
    CsvRows rows(top, separator, "");
    while (sheet.rows.size() < rows_searched_for_header) {
      std::optional<Sheet::Row> row = rows.next();
      if (!row) break;
      if (!row->cells.empty()) sheet.rows.push_back(std::move(*row));
    }
    auto score = find_header(sheet, is_known).known_and_filled;
    // The line stays when a sheet is saved again in another way, so more known names still beat it.
    if (separator == stated) score.second = max_sheet_columns + 1;
    if (score <= best_score) continue;
    best = std::move(sheet);
    best_score = score;
  }
  return best;
}

Sheet parse_csv(std::string_view text, const std::string& file, const IsKnownName& is_known) {
  const std::string clean = clean_text(text, file) + '\n';
  Sheet sheet{.file = file, .separator = parse_top_of_csv(clean, is_known).separator};
  CsvRows rows(clean, sheet.separator, file);
  DocumentSize size{.most_values = max_sheet_cells};
  for (Location where{file}; std::optional<Sheet::Row> row = rows.next();) {
    if (!row->cells.empty()) where.line = row->cells.front().line;
    size.add({.values = 1 + row->cells.size()}, where);
    if (row->width > max_sheet_columns)
      throw Refusal(fmt::format("a row has more cells than the limit of {}", max_sheet_columns), where);
    if (rows.unclosed())
      throw BadInput("unclosed quote: the quote that opens this cell needs its pair", *rows.unclosed());
    if (!row->cells.empty()) sheet.rows.push_back(std::move(*row));
  }
  return sheet;
}

}  // namespace battlecalc
