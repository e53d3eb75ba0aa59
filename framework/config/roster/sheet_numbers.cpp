#include "framework/config/roster/sheet_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

/// Whether `mark` could be parting thousands: `1,500` and `-12,345,678`, but not `0,125` or `3,5`.
bool groups_thousands(std::string_view text, char mark) {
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

bool has_decimal(std::string_view text, char mark) {
  return std::ranges::count(text, mark) == 1 && !groups_thousands(text, mark);
}

std::vector<Node*> number_cells(CsvTable& sheet, const RosterColumns& columns) {
  std::vector<Node*> cells;
  for (Node& row : sheet.rows.children) {
    for (Node& cell : row.children) {
      const auto& meaning = columns.meaning(cell.key);
      if (!meaning || !meaning->field ||
          cell.text.find_first_not_of("0123456789+-.,%eE ") != std::string::npos)
        continue;
      if (is_numeric(*meaning->field)) cells.push_back(&cell);
    }
  }
  return cells;
}

}  // namespace

void settle_decimal_marks(CsvTable& sheet, const RosterColumns& columns, char decimal, Problems& problems) {
  const std::vector<Node*> cells = number_cells(sheet, columns);
  const auto any_has = [&](char mark) {
    return std::ranges::any_of(cells, [&](const Node* cell) { return has_decimal(cell->text, mark); });
  };
  const bool commas_may_be_decimal = any_has(',') || (sheet.delimiter != ',' && !any_has('.'));
  const char thousands = decimal == ',' ? '.' : ',';
  for (Node* cell : cells) {
    std::string& text = cell->text;
    if (decimal == 0 &&
        (groups_thousands(text, ',') || (commas_may_be_decimal && groups_thousands(text, '.')))) {
      problems.add(
          fmt::format("{} under {} is ambiguous: its mark may part thousands or decimals; write the number "
                      "another way, or give the roster 'decimal: point' or 'decimal: comma'",
                      in_quotes(text), in_quotes(cell->key)),
          cell->where);
      text.clear();
    }
    if (decimal != 0 && groups_thousands(text, thousands)) std::erase(text, thousands);
    if (decimal != '.' && std::ranges::count(text, ',') == 1 && text.find('.') == std::string::npos) {
      std::ranges::replace(text, ',', '.');
    }
  }
}

}  // namespace battlecalc
