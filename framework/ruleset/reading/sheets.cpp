#include "framework/ruleset/reading/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "framework/document/formats/sheet.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/limits.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::reading {
namespace {

/// A sheet that is parted by semicolons writes a half as `0,5`. `1,500` stays ambiguous.
std::string with_decimal_point(const Sheet& sheet, std::string text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos || sheet.separator != ';') return text;
  std::string number = text;
  number[comma] = '.';
  const std::string_view digits = trim(std::string_view{number}.substr(0, number.find('%')));
  const bool may_be_thousands = digits.size() == comma + 4 && parse_number(digits.substr(0, comma)) != 0;
  return parse_number(digits) && !may_be_thousands ? number : text;
}

std::size_t last_index(const Sheet::Row& row) { return row.cells.back().index; }

/// The header's cell above this one. Throws BadInput if there is none.
const Sheet::Cell& heading_of(const Sheet& sheet, const Sheet::Row& header, const Sheet::Cell& cell) {
  const auto heading = std::ranges::lower_bound(header.cells, cell.index, {}, &Sheet::Cell::index);
  if (heading != header.cells.end() && heading->index == cell.index) return *heading;
  throw BadInput(fmt::format("{} is in a column that has no heading; a cell that holds a '{}' needs quotes",
                             in_quotes(cell.text), printable({&sheet.separator, 1})),
                 sheet.where(cell));
}

class RecordSheet {
 public:
  RecordSheet(const RecordKind& kind, std::string_view text, const std::string& file) : kind_(kind) {
    std::set<std::string> names{"id", "name", kind.name};
    for (const Field& field : kind.fields) {
      names.insert(field.name);
      names.insert(field.aliases.begin(), field.aliases.end());
    }
    const IsKnownName is_known = [&](const std::string& cell) {
      return !is_digit(cell.front()) && names.contains(fold_name(cell));
    };
    sheet_ = parse_csv(text, file, is_known);
    if (sheet_.rows.empty())
      throw BadInput("the table is empty; it needs a header, and a row for each " + kind.name, {file});
    header_ = find_header(sheet_, is_known).row;
    if (rows().size() > formula::max_table_records ||
        rows().size() * kind.fields.size() > formula::max_table_values) {
      throw Refusal(fmt::format("the table is past the limit of {} records, or {} values",
                                formula::max_table_records, formula::max_table_values),
                    {file});
    }
  }

  std::span<const Sheet::Row> rows() const { return std::span{sheet_.rows}.subspan(header_ + 1); }

  void read_header(std::vector<std::string>& doubts) {
    Problems problems;
    columns_.resize(last_index(header()) + 1);
    std::set<std::string> given;
    std::vector<const Sheet::Cell*> unused;
    for (const Sheet::Cell& cell : header().cells) {
      Column& column = columns_[cell.index];
      column.field = find_field(kind_.fields, cell.text);
      const std::string name = column.field != nullptr ? column.field->name : label_in(cell.text);
      if (name == "id" || name == "name") column.label = name == "id" ? &RecordDraft::id : &RecordDraft::name;
      if (column.field == nullptr && column.label == nullptr) {
        unused.push_back(&cell);
      } else if (!given.insert(name).second) {
        problems.add(fmt::format("a second column gives '{}'; keep only one", name), sheet_.where(cell));
      }
    }
    const Location where = sheet_.where(header().cells.front());
    if (!given.contains("id") && !given.contains("name"))
      problems.add("the table needs a column called 'id' or 'name'", where);
    std::vector<std::string> absent;
    for (const Field& field : kind_.fields) {
      if (given.contains(field.name) || field.name == "id" || field.name == "name") continue;
      absent.push_back(field.name);
      if (field.required())
        problems.add(fmt::format("the table has no column for '{}', which has no default", field.name),
                     where);
    }
    std::vector<std::string> names;
    for (const Sheet::Cell* cell : unused) {
      const std::string hint = did_you_mean(cell->text, absent);
      if (!hint.empty()) problems.add("unknown column " + in_quotes(cell->text) + hint, sheet_.where(*cell));
      names.push_back(in_quotes(cell->text));
    }
    problems.throw_if_any();
    if (!names.empty())
      doubts.push_back(
          fmt::format("no field of a {} reads the column {}", kind_.name, list_in_words(names, "or")));
  }

  std::optional<TableRow> read_row(const Sheet::Row& row, Problems& problems) const {
    RecordDraft draft{kind_};
    const Sheet::Cell* at = &row.cells.front();
    std::optional<TableRow> read;
    bool is_sound = true;
    for (const Sheet::Cell& cell : row.cells) {
      try {
        read_cell(cell, draft);
      } catch (const BadInput&) {
        // A place is too costly to make for every cell.
        is_sound = problems.attempt(sheet_.where(cell), "", [] { throw; });
      }
    }
    if (!is_sound) return read;
    problems.attempt(sheet_.where(*at), "", [&] {
      if (draft.id.empty() && draft.name.empty()) throw BadInput("this row has no id or name");
      read = TableRow{draft.finish(), draft.name, sheet_.where(*at)};
    });
    return read;
  }

 private:
  struct Column {
    const Field* field = nullptr;
    std::string RecordDraft::* label = nullptr;
  };

  const Sheet::Row& header() const { return sheet_.rows[header_]; }

  bool header_has(std::string_view name) const {
    return std::ranges::any_of(header().cells,
                               [&](const Sheet::Cell& cell) { return fold_name(cell.text) == name; });
  }

  /// A column that is called after the kind, such as `Weapon`, names its records.
  std::string label_in(std::string_view heading) const {
    if (fold_name(heading) != kind_.name) return fold_name(heading);
    return header_has("name") ? "id" : "name";
  }

  void read_cell(const Sheet::Cell& cell, RecordDraft& draft) const {
    const auto [field, label] = columns_[heading_of(sheet_, header(), cell).index];
    if (label != nullptr) draft.*label = cell.text;
    if (field == nullptr) return;
    draft.values[static_cast<std::size_t>(field - kind_.fields.data())] =
        read_value(*field, is_numeric(*field) ? with_decimal_point(sheet_, cell.text) : cell.text);
  }

  const RecordKind& kind_;
  Sheet sheet_;
  std::size_t header_ = 0;
  std::vector<Column> columns_;
};

}  // namespace

std::vector<Node> read_look_up_sheet(std::string_view text, const std::string& file) {
  const Sheet sheet = parse_csv(text, file, [](const std::string&) { return false; });
  if (sheet.rows.size() < 2)
    throw BadInput("a look-up table needs a header of second keys, and a row for each first key", {file});
  // A title is narrower than most rows are.
  std::vector<std::size_t> widths;
  for (const Sheet::Row& row : sheet.rows) widths.push_back(last_index(row));
  std::ranges::sort(widths);
  const auto header = std::ranges::find_if(
      sheet.rows, [&](const Sheet::Row& row) { return last_index(row) >= widths[widths.size() / 2]; });
  const std::span below{header + 1, sheet.rows.end()};
  std::size_t key_column = header->cells.front().index;
  for (const Sheet::Row& row : below) key_column = std::min(key_column, row.cells.front().index);

  std::vector<Node> rows;
  DocumentSize size{.most_values = formula::max_operations};
  for (const Sheet::Row& row : below) {
    const Sheet::Cell& key = row.cells.front();
    const Location where = sheet.where(key);
    if (key.index != key_column) throw BadInput("this row has no key in its first cell", where);
    size.add({.values = row.cells.size()}, where);
    Node cells{.kind = Node::Kind::map, .where = where, .key = key.text, .key_where = where};
    for (const Sheet::Cell& cell : std::span{row.cells}.subspan(1)) {
      const Sheet::Cell& heading = heading_of(sheet, *header, cell);
      cells.children.push_back(
          scalar_node(heading.text, with_decimal_point(sheet, cell.text), sheet.where(cell)));
      cells.children.back().key_where = sheet.where(heading);
    }
    if (!cells.children.empty()) rows.push_back(std::move(cells));
  }
  return rows;
}

std::vector<TableRow> read_record_sheet(const RecordKind& kind, std::string_view text,
                                        const std::string& file, Problems& problems,
                                        std::vector<std::string>& doubts) {
  RecordSheet sheet{kind, text, file};
  sheet.read_header(doubts);
  std::vector<TableRow> rows;
  DocumentSize size{.most_values = formula::max_table_values};
  for (const Sheet::Row& row : sheet.rows()) {
    std::optional<TableRow> read = sheet.read_row(row, problems);
    if (!read) continue;
    size.add({.values = count_parts(read->record)}, read->where);
    rows.push_back(std::move(*read));
  }
  return rows;
}

}  // namespace battlecalc::reading
