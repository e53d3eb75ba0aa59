#include "framework/config/scenario/stat_path.hpp"

#include <fmt/format.h>

#include <utility>

#include "framework/config/scenario/path_parts.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {

const Value* StatPath::find(const Scenario& scenario) const {
  return (side ? scenario.sides[*side].at(unit).stats : scenario.rules).find(field->name);
}

void StatPath::set(Scenario& scenario, Value value) const {
  (side ? scenario.sides[*side].at(unit).stats : scenario.rules).set(field->name, std::move(value));
}

StatPath resolve_path(const Schema& schema, const Scenario& scenario, std::string_view path) {
  const PathParts parts(path);
  const std::optional<Side> side = parts.side();
  const bool is_rule = parts.head == "rules" && parts.unit.empty();
  if (parts.key.empty() || !(side || is_rule)) throw BadInput(unknown_path(schema, path));

  const StatMap map{.schema = schema, .rules = is_rule};
  const Field* field = find_field(map.fields(), parts.key);
  if (!field) throw BadInput(unknown_field(map, parts.key));
  const std::size_t unit = side ? parts.pick(NameIndex(scenario.sides[*side])) : 0;
  const bool numbered = side && schema.sides[*side].several;
  return {
      .field = field,
      .side = side,
      .unit = unit,
      .text = fmt::format("{}.{}{}", parts.head, numbered ? fmt::format("{}.", unit + 1) : "", field->name)};
}

}  // namespace battlecalc
