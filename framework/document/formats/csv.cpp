#include "framework/document/formats/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "framework/document/limits.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

struct CsvCell {
  std::string text;
  std::size_t index;
  int line;
  int column;
};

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

  /// The cells of the next row that are not empty, or nothing at the end.
  std::optional<std::vector<CsvCell>> next() {
    if (unread_.empty()) return std::nullopt;
    width_ = 0;
    // libcsv says nothing of a blank line.
    if (const std::size_t end = unread_.find_first_not_of(" \t");
        end < unread_.size() && unread_[end] == '\n') {
      unread_.remove_prefix(end + 1);
      ++here_.line;
      return std::vector<CsvCell>{};
    }
    for (bool row_ended = false; !row_ended;) row_ended = read_cell();
    return std::exchange(row_, {});
  }

  /// The last row's cells, empty ones included.
  std::size_t width() const { return width_; }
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
    const std::array<char, 2> ends{delimiter_, '\n'};
    csv_set_opts(&parser_, 0);
    bool ends_line = false;
    for (cell_.reset(); !cell_;) {
      const std::size_t end = unread_.find_first_of(ends.data(), 0, ends.size());
      const std::string_view piece = unread_.substr(0, end == std::string_view::npos ? end : end + 1);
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
    if (!cell_->empty()) row_.push_back({std::move(*cell_), width_, line, column});
    if (++width_ > max_csv_columns) unread_ = {};
    return ends_line || unread_.empty();
  }

  csv_parser parser_{};
  std::string_view unread_;
  char delimiter_;
  Location here_;
  std::optional<std::string> cell_;
  std::vector<CsvCell> row_;
  std::size_t width_ = 0;
  std::optional<Location> unclosed_;
};

struct CsvHeader {
  char delimiter = ',';
  int row = 0;
  std::pair<std::ptrdiff_t, std::size_t> known_and_filled{};
};

CsvHeader find_header(std::string_view text, const std::function<bool(std::string_view)>& is_known) {
  constexpr int rows_searched = 100;
  CsvHeader best;
  for (const char delimiter : {',', ';', '\t'}) {
    CsvRows rows(text.substr(0, megabyte / 4), delimiter, "");
    for (int row = 0; row < rows_searched; ++row) {
      const auto cells = rows.next();
      if (!cells) break;
      const auto known = [&](const CsvCell& cell) { return is_known && is_known(cell.text); };
      const std::pair score{std::ranges::count_if(*cells, known), cells->size()};
      if (score > best.known_and_filled) best = {delimiter, row, score};
    }
  }
  return best;
}

bool is_comment(const std::vector<CsvCell>& cells) {
  return cells.front().text.starts_with("# ") || (cells.size() == 1 && cells.front().text.starts_with('#'));
}

Node keyed_row(std::vector<CsvCell> cells, const std::vector<std::string>& names, const std::string& file,
               DocumentSize& size) {
  Node row{.kind = Node::Kind::map, .where = {file, cells.front().line, 1}};
  for (CsvCell& cell : cells) {
    const Location where{file, cell.line, cell.column};
    if (cell.index >= names.size()) {
      throw BadInput(
          fmt::format("this row has more cells than the header's {}; put quotes around a value that "
                      "holds the separator, such as \"1,5\"",
                      names.size()),
          where);
    }
    size.add({.values = 1, .bytes = cell.text.size() + names[cell.index].size()}, where);
    row.children.push_back(scalar_node(names[cell.index], std::move(cell.text), where));
  }
  return row;
}

}  // namespace

CsvTable parse_csv(std::string_view text, const std::string& file,
                   const std::function<bool(std::string_view)>& is_known) {
  const std::string clean = clean_text(text, file) + '\n';
  const CsvHeader header = find_header(clean, is_known);
  CsvTable table{.rows = {.kind = Node::Kind::list, .where = {file}}, .delimiter = header.delimiter};
  CsvRows rows(clean, header.delimiter, file);
  std::vector<std::string> names;
  DocumentSize size;
  for (int row = 0; auto cells = rows.next(); ++row) {
    const Location where{file, cells->empty() ? 0 : cells->front().line};
    size.add({.values = 1}, where);
    if (rows.width() > max_csv_columns) {
      throw Refusal(fmt::format("a row has more cells than the limit of {}", max_csv_columns), where);
    }
    if (rows.unclosed())
      throw BadInput("unclosed quote: the quote that opens this cell needs its pair", *rows.unclosed());
    if (row == header.row) {
      for (std::size_t index = 1; index <= rows.width(); ++index)
        names.push_back(fmt::format("column {}", index));
      for (CsvCell& cell : *cells) names[cell.index] = std::move(cell.text);
    } else if (row > header.row && !cells->empty() && !is_comment(*cells)) {
      table.rows.children.push_back(keyed_row(std::move(*cells), names, file, size));
    }
  }
  return table;
}

}  // namespace battlecalc
