#include "framework/config/scenario/json_schema.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <set>

#include "framework/config/limits.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/items.hpp"
#include "framework/config/scenario/read_setting.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"

namespace battlecalc {
namespace {

using Json = nlohmann::ordered_json;

Json json_number(const Field& field, double number) {
  const bool whole = field.type == Type::whole && std::abs(number) <= max_stat;
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json json_value(const Field& field, const Value& value) {
  if (field.type == Type::list) {
    Json items = Json::array();
    for (const Value& item : value.items) items.push_back(json_value(*field.item, item));
    return items;
  }
  if (field.type == Type::record) return write_value(field, value);
  if (field.type == Type::flag) return value.number != 0;
  if (!value.text.empty() || field.type == Type::text) return value.text;
  return json_number(field, value.number);
}

Json names_schema(const Field& field) {
  Json names = Json::array();
  for (const Value& value : field.names) {
    names.push_back(value.text);
    // YAML reads a name such as `2` as a number.
    if (const auto number = parse_number(value.text)) names.push_back(*number);
  }
  return {{"enum", names}};
}

Json number_schema(const Field& field) {
  const bool fraction = field.type == Type::fraction;
  Json number{{"type", field.type == Type::whole ? "integer" : "number"}};
  if (field.above) number["exclusiveMinimum"] = json_number(field, *field.above);
  if (const auto least = least_value(field)) number["minimum"] = json_number(field, *least);
  if (const auto greatest = greatest_value(field)) number["maximum"] = json_number(field, *greatest);
  Json forms = Json::array({number});
  if (fraction) forms.push_back({{"type", "string"}, {"pattern", "^[+-]?[0-9]*\\.?[0-9]+ ?%$"}});
  if (!field.names.empty()) forms.push_back(names_schema(field));
  return forms.size() == 1 ? number : Json{{"anyOf", forms}};
}

Json or_a_formula(Json values);

Json values_schema(const Field& field) {
  if (field.type == Type::word) return {{"type", Json::array({"string", "number"})}};
  if (field.type == Type::record)
    return {{"anyOf", Json::array({{{"$ref", "#/definitions/" + field.record->name}}})}};
  if (field.type == Type::list) {
    const Json item = values_schema(*field.item);
    const bool is_plain = is_numeric(*field.item) || field.item->type == Type::choice;
    Json list{{"type", "array"}, {"items", is_plain ? or_a_formula(item) : item}};
    if (field.min) list["minItems"] = static_cast<int>(*field.min);
    list["maxItems"] = static_cast<int>(field.max.value_or(max_list_items));
    if (field.distinct) list["uniqueItems"] = true;
    return {{"anyOf", Json::array({list, item, {{"type", Json::array({"string", "null"})}}})}};
  }
  if (field.type == Type::flag) return {{"type", "boolean"}};
  if (field.type == Type::choice) return names_schema(field);
  if (field.type == Type::dice) return {{"type", Json::array({"string", "integer"})}};
  if (field.type == Type::text) return {{"type", "string"}};
  return number_schema(field);
}

/// Its name, then the other keys that the loader takes for it.
std::vector<std::string> spellings(std::span<const Field> fields, const Field& field) {
  std::set<std::string> others(field.aliases.begin(), field.aliases.end());
  for (const auto& [from, to] :
       {std::pair{"defence", "defense"}, {"defense", "defence"}, {"health", "hp"}, {"hp", "health"}}) {
    std::string other = field.name;
    if (const std::size_t at = other.find(from); at != std::string::npos) {
      others.insert(other.replace(at, std::string_view(from).size(), to));
    }
  }
  std::erase_if(others, [&](const std::string& other) { return find_field(fields, other) != &field; });
  std::vector<std::string> all{field.name};
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

/// Bounds and the like hold only for numbers, and a pattern only for text, so they can stand side by side.
Json or_a_formula(Json values) {
  const Json formula{{"type", "string"}, {"pattern", "^="}};
  if (values.contains("anyOf")) {
    values["anyOf"].push_back(formula);
  } else if (values.contains("enum")) {
    values = {{"anyOf", Json::array({values, formula})}};
  } else {
    values["type"] = Json::array({values["type"], "string"});
    values["pattern"] = formula["pattern"];
  }
  return values;
}

Json fields_schema(std::span<const Field> fields, bool takes_formulas = false) {
  Json properties = Json::object();
  for (const Field& field : fields) {
    Json property = values_schema(field);
    if (takes_formulas && (is_numeric(field) || field.type == Type::flag || field.type == Type::choice))
      property = or_a_formula(std::move(property));
    property["description"] = field.help.empty() ? describe_values(field) : field.help;
    if (field.default_value) property["default"] = json_value(field, *field.default_value);
    if (field.example.attacker)
      property["examples"] = Json::array({json_value(field, *field.example.attacker)});
    for (const std::string& spelling : spellings(fields, field)) properties[spelling] = property;
  }
  return {
      {"type", Json::array({"object", "null"})}, {"properties", properties}, {"additionalProperties", false}};
}

Json requires_key(const std::string& key) { return {{"required", Json::array({key})}}; }

/// That each required field is there, in one of its spellings.
Json requires_fields(std::span<const Field> fields) {
  Json all = Json::array();
  for (const Field& field : fields) {
    if (!field.required()) continue;
    Json any = Json::array();
    for (const std::string& spelling : spellings(fields, field)) any.push_back(requires_key(spelling));
    all.push_back(any.size() == 1 ? any[0] : Json{{"anyOf", any}});
  }
  return all.empty() ? Json::object() : Json{{"allOf", all}};
}

/// Any text, since a user's roster may add to the ids that an editor offers.
template <class Entry>
Json roster_name_schema(const char* description, const std::vector<Entry>& entries) {
  Json name{{"type", "string"}, {"description", description}};
  for (const Entry& entry : entries) name["examples"].push_back(entry.id);
  return name;
}

Json record_schema(const RecordKind& kind) {
  Json name{{"type", "string"}, {"description", "The name of a ready-made " + kind.name}};
  for (const Value& record : kind.table) name["examples"].push_back(record.text);
  Json map = fields_schema(kind.fields, true);
  map["type"] = "object";
  Json& keys = map["properties"];
  for (const char* key : {"name", "id"}) {
    if (!keys.contains(key)) keys[key] = {{"type", "string"}};
  }
  std::vector<Field> others = kind.fields;
  std::erase_if(others, [](const Field& field) { return field.name == "name" || field.name == "id"; });
  map["anyOf"] = Json::array({requires_fields(others)});
  if (!map["properties"].contains(kind.name)) {
    map["properties"][kind.name] = name;
    map["anyOf"].push_back(requires_key(kind.name));
  }
  return {{"anyOf", Json::array({name, map})}};
}

Json status_schema(const Schema& schema) {
  Json status = fields_schema(schema.statuses);
  for (Json& property : status["properties"]) property.erase("default");
  for (const Field& field : schema.statuses) {
    if (!field.record) continue;
    for (const std::string& spelling : spellings(schema.statuses, field)) {
      status["properties"][spelling]["anyOf"] =
          Json::array({record_schema(*field.record), {{"type", Json::array({"number", "boolean"})}}});
    }
  }
  status["type"] = Json::array({"object", "array", "string", "null"});
  status["description"] = status_field(schema)->help;
  return status;
}

/// Keys such as `weapons.1.attacks`.
void allow_parts(Json& map, std::span<const Field> fields) {
  for (const Field& field : fields) {
    if (is_nested(field)) map["patternProperties"]["^" + field.name + "\\."] = Json::object();
  }
}

Json side_schema(const Ruleset& ruleset, Side side) {
  const Schema& schema = ruleset.schema;
  const Roster none;
  const Roster& roster = ruleset.roster ? *ruleset.roster : none;
  std::vector<Field> keys = schema.stats;
  if (const Field* count = count_field(ruleset)) keys.push_back(*count);
  Json unit = fields_schema(keys, true);
  unit["type"] = Json::array({"object", "string"});
  unit["description"] = schema.sides[side].name + ": a map of stats, or a roster's unit in the short form";
  unit["properties"]["name"] = {{"type", "string"}, {"description", "What reports call it"}};
  unit["properties"]["unit"] =
      roster_name_schema("A roster's unit; keys beside it override its stats", roster.units);
  unit["anyOf"] = Json::array({requires_fields(schema.stats), requires_key("unit")});
  if (const Field* gear = gear_field(schema)) {
    unit["properties"]["gear"] = {{"type", Json::array({"array", "string", "null"})},
                                  {"items", {{"type", "string"}}},
                                  {"description", gear->help}};
    unit["anyOf"].push_back(requires_key("gear"));
  }
  allow_parts(unit, schema.stats);
  if (status_field(schema)) {
    unit["properties"]["status"] = status_schema(schema);
    unit["patternProperties"]["^status\\."] = Json::object();
  }
  if (!schema.group_key.empty()) {
    unit["properties"][schema.group_key] = roster_name_schema("A roster's group of units", roster.groups);
    unit["anyOf"].push_back(requires_key(schema.group_key));
  }
  if (!schema.sides[side].several && !fights_battles(ruleset)) return unit;
  Json several = unit;
  several["type"].push_back("array");
  several.update({{"items", unit}, {"minItems", 1}, {"maxItems", max_side_units}});
  return several;
}

Json tactics_schema() {
  const Json pick = names_schema(tactics_field());
  const Json goal{{"description", goal_help}, {"type", "string"}};
  const Json each{{"type", "object"},
                  {"properties", {{"attacker", pick}, {"defender", pick}, {"goal", goal}}},
                  {"additionalProperties", false}};
  return {{"description", tactics_field().help}, {"anyOf", Json::array({pick, each})}};
}

Json items_schema(const Schema& schema) {
  std::map<std::string, std::vector<Field>> fields{{"", {}}, {"set", {}}, {"multiply", {}}};
  for (Field& field : item_schema(schema).stats) {
    const std::size_t dot = field.name.find('.');
    const std::string group = dot == std::string::npos ? "" : field.name.substr(0, dot);
    if (!group.empty()) field.aliases.clear();
    field.name.erase(0, dot + 1);
    fields[group].push_back(std::move(field));
  }
  Json item = fields_schema(fields[""]);
  Json& keys = item["properties"];
  keys["name"] = {{"type", "string"}, {"description", "What gear calls it"}};
  keys["slot"]["type"] = Json::array({"string", "array"});
  for (const char* group : {"set", "multiply"}) keys[group] = fields_schema(fields[group]);
  item.update(requires_key("name"));
  return {{"type", Json::array({"array", "string", "object"})},
          {"description", "What units may have as gear, or a file of it"},
          {"items", item}};
}

}  // namespace

std::string scenario_json_schema(const Ruleset& ruleset) {
  const Schema& schema = ruleset.schema;
  Json rules = fields_schema(schema.rules, true);
  rules.update(requires_fields(schema.rules));
  allow_parts(rules, schema.rules);
  Json properties{
      {"$schema", {{"type", "string"}}},
      {"version", {{"type", "integer"}, {"minimum", 1}, {"maximum", newest_file_version}}},
      {"name", {{"type", "string"}, {"description", "What reports call this scenario"}}},
      {"ruleset",
       {{"type", Json::array({"string", "object"})},
        {"description", "A ruleset's name, or the path of its file"},
        {"default", schema.name}}},
      {"roster",
       {{"type", Json::array({"string", "object", "array"})},
        {"description", "A roster's path, or its units"}}},
      {"attacker", side_schema(ruleset, Side::attacker)},
      {"defender", side_schema(ruleset, Side::defender)},
      {"rules", rules},
      {"simulation", fields_schema(setting_fields())},
  };
  properties["let"] = {{"type", "object"},
                       {"description", "Named values, for the formulas that stats may have after ="},
                       {"additionalProperties", {{"type", Json::array({"number", "string", "boolean"})}}}};
  properties["items"] = items_schema(schema);
  properties["expect"] = {
      {"type", "object"},
      {"description", "What check holds each metric to: a value, or a range such as 45%..55%"},
      {"additionalProperties", {{"type", Json::array({"number", "string", "null"})}}}};
  Json required = Json::array({"ruleset", "attacker"});
  if (fights_battles(ruleset)) {
    properties["tactics"] = tactics_schema();
    properties["waves"] = {{"type", "array"},
                           {"description", "In place of defender: the sides that the attackers meet in turn"},
                           {"items", {{"$ref", "#/properties/defender"}}},
                           {"minItems", 1}};
  } else {
    required.push_back("defender");
  }
  if (rules.contains("allOf")) required.push_back("rules");
  Json whole{{"$schema", "http://json-schema.org/draft-07/schema#"},
             {"title", "A scenario for " + schema.name},
             {"description", schema.summary},
             {"type", "object"},
             {"properties", properties},
             {"required", required},
             {"additionalProperties", false}};
  if (fights_battles(ruleset))
    whole["oneOf"] = Json::array({requires_key("defender"), requires_key("waves")});
  for (const RecordKind* kind : record_kinds(schema)) whole["definitions"][kind->name] = record_schema(*kind);
  return whole.dump(2) + "\n";
}

}  // namespace battlecalc
