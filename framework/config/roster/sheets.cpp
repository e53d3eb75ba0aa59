#include "framework/config/roster/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "framework/config/roster/summaries.hpp"
#include "framework/document/formats/sheet_layout.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// Whether `mark` could be parting thousands: `1,500` and `-12,345,678`, but not `0,125` or `3,5`.
bool groups_thousands(std::string_view text, char mark) {
  if (text.find(mark) == std::string_view::npos) return false;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const auto groups = split(text.substr(0, text.find(mark == ',' ? '.' : ',')), mark);
  const auto digits = [](std::string_view group) {
    return !group.empty() && std::ranges::all_of(group, is_digit);
  };
  if (groups.size() < 2 || !std::ranges::all_of(groups, digits)) return false;
  return groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3; });
}

bool is_typed_number(const RosterCell& cell) {
  const bool for_formula = !cell.target || cell.target->kind == ColumnTarget::Kind::alias;
  return (for_formula || (cell.target->field && is_numeric(*cell.target->field))) &&
         cell.kind == Sheet::Cell::Kind::text &&
         cell.text.find_first_not_of("0123456789+-.,%eE ") == std::string::npos;
}

/// Rewrites decimal commas as points. `1,500` could mean two things, as could `1.500` where commas may be
/// decimal: each becomes an error, unless `decimal` gives the sheet's mark.
void settle_decimal_marks(std::span<RosterEntry> rows, char separator, char decimal) {
  std::vector<RosterCell*> cells;
  for (RosterEntry& row : rows) {
    for (RosterCell& cell : row.cells) {
      if (is_typed_number(cell)) cells.push_back(&cell);
    }
  }
  const auto any_has_decimal = [&](char mark) {
    return std::ranges::any_of(cells, [&](const RosterCell* cell) {
      return std::ranges::count(cell->text, mark) == 1 && !groups_thousands(cell->text, mark);
    });
  };
  const bool commas_may_be_decimal = any_has_decimal(',') || (separator != ',' && !any_has_decimal('.'));
  const char thousands = decimal == ',' ? '.' : ',';
  for (RosterCell* cell : cells) {
    std::string& text = cell->text;
    if (decimal == 0 &&
        (groups_thousands(text, ',') || (commas_may_be_decimal && groups_thousands(text, '.')))) {
      cell->kind = Sheet::Cell::Kind::error;
      text = fmt::format(
          "is ambiguous: the mark in {} may part thousands or decimals; write the number another way, or "
          "give "
          "the roster 'decimal: point' or 'decimal: comma'",
          in_quotes(text));
      continue;
    }
    if (decimal != 0 && groups_thousands(text, thousands)) std::erase(text, thousands);
    if (decimal != '.' && std::ranges::count(text, ',') == 1 && text.find('.') == std::string::npos) {
      std::ranges::replace(text, ',', '.');
    }
  }
}

/// A comment, or the rule under the header of a Markdown table.
bool is_no_data(const Sheet::Row& row) {
  const Sheet::Cell& first = row.cells.front();
  const auto is_rule = [](const Sheet::Cell& cell) {
    return cell.text.size() >= 3 && cell.text.find_first_not_of("-:") == std::string::npos;
  };
  return first.text.starts_with("# ") || (row.cells.size() == 1 && first.text.starts_with('#')) ||
         std::ranges::all_of(row.cells, is_rule);
}

std::string too_many_cells(std::size_t width) {
  return fmt::format(
      "this row has more cells than the header's {}; put quotes around a value that holds the "
      "separator, such as \"1,5\"",
      width);
}

struct SheetReader {
  RosterColumns& columns;

  IsKnownName is_known() const {
    return [this](const std::string& name) {
      const FileColumn& column = columns.top(name);
      return RosterEntry::wants(column, column.starts) || columns.target_called(name);
    };
  }

  /// Whether its header has a name and a stat other than the cost, and some row gives both.
  bool has_units(const Sheet& sheet) const {
    const Headings headings = find_headings(sheet, is_known());
    std::map<std::size_t, bool> is_stat;
    for (const Sheet::Cell& cell : headings.row.cells) {
      const FileColumn& column = columns.top(cell.text);
      const ColumnTarget* target = RosterColumns::target_of(column, column.starts);
      if (RosterColumns::gives_identity(column)) {
        is_stat[cell.index] = false;
      } else if (RosterColumns::gives_stat(column) && !(target && target->name == "cost")) {
        is_stat[cell.index] = true;
      }
    }
    return std::ranges::any_of(std::span(sheet.rows).subspan(headings.first_data_row),
                               [&](const Sheet::Row& row) {
                                 const auto gives = [&](bool stat) {
                                   return std::ranges::any_of(row.cells, [&](const Sheet::Cell& cell) {
                                     return is_stat.contains(cell.index) && is_stat.at(cell.index) == stat;
                                   });
                                 };
                                 return gives(true) && gives(false);
                               });
  }

  /// A sheet that has its units across and their stats down, with a unit in each row.
  std::optional<Sheet> turned(const Sheet& sheet) const {
    const std::optional<std::size_t> labels = column_of_headings(sheet, is_known());
    if (!labels || has_units(sheet)) return std::nullopt;
    Sheet across = sheet;
    std::erase_if(across.rows, is_no_data);
    const auto label_of = [&](const Sheet::Row& row) {
      const auto cell = std::ranges::find(row.cells, *labels, &Sheet::Cell::index);
      return cell == row.cells.end() ? std::string() : cell->text;
    };
    const auto is_read = [&](const Sheet::Row& row) { return is_known()(label_of(row)); };
    auto names = std::ranges::find_if(across.rows, [&](const Sheet::Row& row) {
      return RosterColumns::gives_identity(columns.top(label_of(row)));
    });
    if (names == across.rows.end()) {
      // With no word for them in the corner, the names are the fullest row above the stats.
      const auto first_stat = std::ranges::find_if(across.rows, is_read);
      names = std::ranges::max_element(across.rows.begin(), first_stat, {}, [&](const Sheet::Row& row) {
        return std::ranges::count_if(row.cells,
                                     [&](const Sheet::Cell& cell) { return cell.index > *labels; });
      });
      if (names == first_stat) return std::nullopt;
      std::erase_if(names->cells, [&](const Sheet::Cell& cell) { return cell.index == *labels; });
      names->cells.push_back({.text = "name", .index = *labels});
    }
    for (const Sheet::Row& row : across.rows) {
      // A stray separator would move each later value to another unit.
      if (sheet.name.empty() && row.cells.back().index >= names->width && is_read(row))
        throw BadInput(too_many_cells(names->width), sheet.where(row.cells.back()));
    }
    return transposed(std::move(across), *labels);
  }

  /// With none that has units, the likeliest is taken, so that the messages that follow are about it.
  const Sheet& choose(const std::vector<Sheet>& sheets) const {
    std::vector<const Sheet*> with_units;
    std::vector<std::string> names;
    // A list of settings looks like a unit written downwards, so those come second.
    const bool any_in_rows =
        std::ranges::any_of(sheets, [&](const Sheet& sheet) { return has_units(sheet); });
    for (const Sheet& sheet : sheets) {
      if (any_in_rows ? !has_units(sheet) : !turned(sheet)) continue;
      with_units.push_back(&sheet);
      names.push_back(in_quotes(sheet.name));
    }
    if (with_units.size() > 1) {
      throw BadInput(
          fmt::format("the sheets {} each have units; choose one with a map, as in {{file: {}, sheet: {}}}",
                      list_in_words(names, "and"), yaml_scalar(sheets.front().file),
                      yaml_scalar(with_units.front()->name)),
          {sheets.front().file});
    }
    if (!with_units.empty()) return *with_units.front();
    return *std::ranges::max_element(sheets, {}, [&](const Sheet& sheet) {
      const auto [known, filled] = find_header(sheet, is_known()).known_and_filled;
      return std::pair(known, filled * sheet.rows.size());
    });
  }

  RosterEntry entry_of_row(const Sheet& sheet, const Sheet::Row& row,
                           std::vector<FileColumn*>& headings) const {
    const Sheet::Cell& first = row.cells.front();
    RosterEntry entry{
        .where = sheet.where({.line = first.line, .column = sheet.is_transposed ? first.column : 1}),
        .is_hidden = std::ranges::all_of(row.cells, &Sheet::Cell::hidden)};
    for (const Sheet::Cell& cell : row.cells) {
      if (cell.index >= headings.size()) {
        entry.problems.push_back({too_many_cells(headings.size()), sheet.where(cell)});
        break;
      }
      FileColumn*& column = headings[cell.index];
      if (!column) {
        column = &columns.below(columns.root(), fmt::format("column {}", cell.index + 1));
        mark_found(*column, column->starts);
      }
      const bool wanted = RosterEntry::wants(*column, column->starts);
      if (!wanted) entry.unused.push_back(column);
      if (!wanted && !column->sample.empty()) continue;
      const auto number = cell.kind == Sheet::Cell::Kind::number ? parse_number(cell.text) : std::nullopt;
      const RosterCell value{
          .text = number ? without_noise(*number) : cell.text, .where = sheet.where(cell), .kind = cell.kind};
      if (column->sample.empty() && cell.kind != Sheet::Cell::Kind::error) column->sample = value.text;
      if (wanted) entry.add(value, *column, column->starts);
    }
    return entry;
  }

  void add(const Sheet& written, char decimal, RosterEntries& entries) const {
    const std::optional<Sheet> across = turned(written);
    const Sheet& sheet = across ? *across : written;
    const Headings header = find_headings(sheet, is_known());
    // In CSV a cell beyond the header is a sign of a stray separator. A workbook has none.
    std::vector<FileColumn*> headings(std::max(header.row.width, sheet.name.empty() ? 0 : max_sheet_columns));
    for (const Sheet::Cell& cell : header.row.cells) {
      FileColumn& column = columns.below(columns.root(), cell.text);
      mark_found(column, column.starts);
      headings[cell.index] = &column;
    }
    const std::size_t before = entries.all().size();
    for (const Sheet::Row& row : std::span(sheet.rows).subspan(header.first_data_row)) {
      if (!is_no_data(row)) entries.add(entry_of_row(sheet, row, headings));
    }
    settle_decimal_marks(std::span(entries.all()).subspan(before), sheet.separator, decimal);
    mark_summaries(std::span(entries.all()).subspan(before));
  }
};

}  // namespace

void add_sheet_entries(const RosterSource& source, RosterColumns& columns, RosterEntries& entries) {
  const SheetReader reader{columns};
  for (const auto& [file, text] : source.csv_files)
    reader.add(parse_csv(text, file, reader.is_known()), source.decimal, entries);
  if (source.workbook) reader.add(reader.choose(*source.workbook), source.decimal, entries);
}

const Sheet& sheet_of_units(const std::vector<Sheet>& workbook, RosterColumns& columns) {
  return SheetReader{columns}.choose(workbook);
}

std::vector<const FileColumn*> sheet_headings(const RosterSource& source, RosterColumns& columns) {
  const SheetReader reader{columns};
  std::vector<const FileColumn*> headings;
  const auto add = [&](const Sheet& sheet) {
    const std::optional<std::size_t> labels = column_of_headings(sheet, reader.is_known());
    const Headings found = find_headings(labels ? transposed(sheet, *labels) : sheet, reader.is_known());
    for (const Sheet::Cell& cell : found.row.cells) headings.push_back(&columns.top(cell.text));
  };
  for (const RosterSource::Csv& csv : source.csv_files) add(parse_top_of_csv(csv.text, reader.is_known()));
  if (source.workbook) std::ranges::for_each(*source.workbook, add);
  return headings;
}

}  // namespace battlecalc
