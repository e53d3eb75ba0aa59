#include "framework/config/scenario/example.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "framework/config/scenario/request.hpp"
#include "framework/config/scenario/short_form.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// For a field that must be given, and whose ruleset offers no example.
Value any_value(const Field& field) {
  if (!field.names.empty()) return field.names.front();
  if (field.type == Type::dice) return "1d6";
  if (field.type == Type::flag || field.type == Type::text) return {};
  const double usual = field.type == Type::fraction ? 0.5 : 10;
  const double least = field.above ? std::floor(*field.above) + 1 : field.min.value_or(usual);
  return std::min(std::max(usual, least), greatest_value(field).value_or(max_stat));
}

Node example_fields(std::span<const Field> fields, Side side, const Location& where) {
  Node map{.kind = Node::Kind::map, .where = where};
  for (const Field& field : fields) {
    std::optional<Value> value = field.example[side] ? field.example[side] : field.example.attacker;
    if (!value && field.required()) value = any_value(field);
    if (value) map.children.push_back(scalar_node(field.name, write_value(field, *value), where));
  }
  return map;
}

Node example_side(const Ruleset& ruleset, Side side, const Location& where) {
  const Schema& schema = ruleset.schema;
  if (schema.sides[side].example.empty()) return example_fields(schema.stats, side, where);
  const Roster none;
  Problems problems;
  std::vector<Node> maps = read_short_form(scalar_node("", schema.sides[side].example, where), schema,
                                           RosterIndex(ruleset.roster ? *ruleset.roster : none), "", problems,
                                           count_field(ruleset) != nullptr)
                               .maps;
  problems.throw_if_any();
  if (maps.size() == 1) return std::move(maps.front());
  return {.kind = Node::Kind::list, .children = std::move(maps), .where = where};
}

}  // namespace

Node example_document(const Ruleset& ruleset) {
  const Location where{"the example of " + ruleset.schema.name};
  Node document{.kind = Node::Kind::map, .where = where};
  for (const Side side : both_sides)
    document.children.emplace_back(example_side(ruleset, side, where)).key = name_of(side);
  document.children.emplace_back(example_fields(ruleset.schema.rules, Side::attacker, where)).key = "rules";
  return document;
}

Scenario example_scenario(const Ruleset& ruleset) {
  const Registry none;
  const std::shared_ptr<const Ruleset> unowned(std::shared_ptr<const Ruleset>(), &ruleset);
  return read_fight({.document = example_document(ruleset), .ruleset = unowned}, {none}).fight.scenario;
}

}  // namespace battlecalc
