#include "framework/analysis/common/row_labels.hpp"

#include <fmt/format.h>

#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {

Column stat_column(const StatPath& path) {
  return {.name = path.text,
          .label = path.label,
          .quantity = path.field->type == Type::fraction ? Quantity::chance : Quantity::number,
          .unit = path.field->unit,
          .help = path.field->help};
}

Cell stat_cell(const Field& field, const std::optional<Value>& value) {
  if (!value) return {};
  return is_numeric(field) && value->text.empty() ? Cell{value->number} : Cell{write_value(field, *value)};
}

std::string lineup_in_words(const std::vector<Unit>& entries) {
  std::string words;
  int wave = 0;
  for (const Unit& entry : entries) {
    if (!words.empty()) words += entry.wave == wave ? ", " : ", then ";
    if (entry.count != 1) words += fmt::format("{} ", entry.count);
    words += entry.name.empty() ? "unit" : entry.name;
    wave = entry.wave;
  }
  return words;
}

std::string counted_name(const std::string& name, int count) {
  return count == 1 ? name : fmt::format("{} ×{}", name, count);
}

PerSide<std::string> counted_side_names(const Schema& schema, const Scenario& scenario) {
  Scenario named;
  for (const Side side : both_sides) {
    const std::vector<Unit>& entries = scenario.sides[side];
    const bool one_kind = entries.size() == 1 && !entries[0].name.empty();
    named.sides[side] = {{.name = one_kind ? counted_name(entries[0].name, entries[0].count) : ""}};
  }
  return side_names(schema, named);
}

std::string fight_title(const Schema& schema, const Scenario& scenario) {
  const PerSide<std::string> names = counted_side_names(schema, scenario);
  return names.attacker + " v " + names.defender;
}

}  // namespace battlecalc
