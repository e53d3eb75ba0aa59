#include "framework/analysis/common/stat_cells.hpp"

#include <fmt/format.h>

#include "framework/analysis/common/range.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {

Column stat_column(const StatPath& path) {
  return {.name = path.text,
          .label = path.text,
          .quantity = path.field->type == Type::fraction ? Quantity::chance : Quantity::number};
}

Cell stat_cell(const Field& field, const Value* value) {
  if (value == nullptr) return {};
  return is_numeric(field) && value->text.empty() ? Cell{value->number} : Cell{write_value(field, *value)};
}

std::vector<StatPath> all_paths(const Schema& schema, const Scenario& scenario) {
  std::vector<StatPath> paths;
  const auto add = [&](const std::string& owner, const std::vector<Field>& fields) {
    for (const Field& field : fields)
      paths.push_back(resolve_path(schema, scenario, owner + "." + field.name));
  };
  for (const Side side : both_sides) {
    const std::size_t units = scenario.sides[side].size();
    for (std::size_t place = 1; place <= units; ++place) {
      add(units == 1 ? std::string{name_of(side)} : fmt::format("{}.{}", name_of(side), place), schema.stats);
    }
  }
  add("rules", schema.rules);
  return paths;
}

std::string fight_title(const Schema& schema, const Scenario& scenario) {
  const PerSide<std::string> names = side_names(schema, scenario);
  return names.attacker + " v " + names.defender;
}

}  // namespace battlecalc
