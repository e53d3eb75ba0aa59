#include "framework/config/scenario/example.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "framework/config/scenario/request.hpp"
#include "framework/config/scenario/short_form.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"
#include "framework/ruleset/reading/origin.hpp"

namespace battlecalc {
namespace {

/// For a field that must be given, and whose ruleset offers no example.
/// `place` tells the items of a list apart.
Value any_value(const Field& field, std::size_t place = 0) {
  if (!field.names.empty()) return field.names[place % field.names.size()];
  if (field.type == Type::word) return place == 0 ? "word" : "word_" + std::to_string(place + 1);
  if (field.type == Type::list) {
    Value list;
    while (static_cast<double>(list.items.size()) < field.min.value_or(0)) {
      list.items.push_back(any_value(*field.item, list.items.size()));
      check_size(field, count_parts(list));
    }
    return list;
  }
  if (const auto& kind = field.record) {
    if (place < kind->table.size()) return kind->table[place];
    Stats values;
    for (const Field& each : kind->fields) {
      if (each.example.attacker || each.required())
        values.set(each.name, each.example.attacker ? *each.example.attacker : any_value(each, place));
    }
    Value record =
        record_value(*kind, place == 0 ? "" : kind->name + " " + std::to_string(place + 1), values);
    check_size(field, count_parts(record));
    return record;
  }
  if (field.type == Type::dice) return "1d6";
  if (field.type == Type::flag || field.type == Type::text) return {};
  const double usual = field.type == Type::fraction ? 0.5 : 10;
  const double least = field.above ? std::floor(*field.above) + 1 : field.min.value_or(usual);
  return std::min(std::max(usual, least) + static_cast<double>(place),
                  greatest_value(field).value_or(max_stat));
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
  auto [maps, doubts] = read_short_form(scalar_node("", schema.sides[side].example, where), schema,
                                        RosterIndex(ruleset.roster ? *ruleset.roster : none), "", problems,
                                        count_field(ruleset) != nullptr);
  for (const std::string& doubt : doubts) problems.add(doubt, where);
  problems.throw_if_any();
  // A unit that no roster gives, as in `name=Knight`, takes the stats' examples.
  for (Node& map : maps) {
    if (map.find("unit") || map.find(schema.group_key)) continue;
    for (Node& stat : example_fields(schema.stats, side, where).children) {
      if (!map.find(stat.key)) map.children.push_back(std::move(stat));
    }
  }
  if (maps.size() == 1) return std::move(maps.front());
  return {.kind = Node::Kind::list, .children = std::move(maps), .where = where};
}

bool has_sides_for_checks(const Ruleset& ruleset) {
  const Node* example = ruleset.origin ? ruleset.origin->document.find("example") : nullptr;
  const Node* flag = example != nullptr ? example->find("for_checks") : nullptr;
  return flag == nullptr || read_value({.name = flag->key, .type = Type::flag}, *flag).number != 0;
}

}  // namespace

Node example_document(const Ruleset& ruleset, ExampleUse use) {
  const bool has_sides = use == ExampleUse::opening || has_sides_for_checks(ruleset);
  const Location where{"the example of " + ruleset.schema.name};
  Node document{.kind = Node::Kind::map, .where = where};
  for (const Side side : both_sides) {
    Node units =
        has_sides ? example_side(ruleset, side, where) : example_fields(ruleset.schema.stats, side, where);
    document.children.emplace_back(std::move(units)).key = name_of(side);
  }
  document.children.emplace_back(example_fields(ruleset.schema.rules, Side::attacker, where)).key = "rules";
  return document;
}

Scenario example_scenario(const Ruleset& ruleset, ExampleUse use) {
  const Registry none;
  const std::shared_ptr<const Ruleset> unowned(std::shared_ptr<const Ruleset>(), &ruleset);
  return read_fight({.document = example_document(ruleset, use), .ruleset = unowned}, {none}).fight.scenario;
}

}  // namespace battlecalc
