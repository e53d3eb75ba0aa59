#include "framework/config/scenario/read_stats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/value_part.hpp"

namespace battlecalc {
namespace {

/// The field that an unknown key was probably meant as, or "".
std::string meant_field(std::span<const Field> fields, std::string_view key) {
  const std::string suggestion = did_you_mean(key, field_names(fields));
  for (const Field& field : fields) {
    if (suggestion.find(in_quotes(field.name)) != std::string::npos) return field.name;
  }
  return "";
}

/// The list or record within which a key such as `weapons.1.attacks` points, or null.
const Field* holder_of(const StatMap& map, std::string_view key) {
  const std::size_t dot = key.find('.');
  const Field* field =
      map.inherited && dot != std::string_view::npos ? find_field(map.fields(), key.substr(0, dot)) : nullptr;
  return field && is_nested(*field) ? field : nullptr;
}

bool is_read_apart(const StatMap& map, const std::string& key) {
  if (!map.rules && (key == "unit" || key == "name")) return true;
  return std::ranges::count(map.other_keys, key.starts_with("status.") ? "status" : key) > 0 ||
         holder_of(map, key);
}

void change_part_of(const Field& field, const Node& change, const Stats& inherited, GivenStats& given) {
  if (std::ranges::any_of(given.formulas, [&](const auto& formula) { return formula.first == &field; }))
    throw BadInput(holds_formulas(field));
  const Value* old = given.values.find(field.name);
  if (!old && given.mentioned.contains(field.name)) return;
  if (!old) old = inherited.find(field.name);
  const Value whole = old ? *old : field.default_value.value_or(Value{});
  const std::vector<std::string> steps = steps_in(change.key);
  const ValuePart part = find_part(field, whole, std::span(steps).subspan(1));
  given.values.set(field.name, part.changed(field, whole, read_node(*part.field, change)));
}

}  // namespace

std::vector<std::string> steps_in(std::string_view path) {
  const std::vector<std::string_view> steps = split(path, '.');
  return {steps.begin(), steps.end()};
}

std::string unknown_field(const StatMap& map, std::string_view key) {
  std::vector<std::string> known = field_names(map.fields());
  if (!map.rules && (fold_name(key) == "unit" || fold_name(key) == "name")) {
    return in_quotes(key) + " is not a stat; matrix tries each unit of a roster";
  }
  if (!map.rules) known.insert(known.end(), {"name", "unit"});
  known.insert(known.end(), map.other_keys.begin(), map.other_keys.end());
  std::string hint = known.empty() ? ", which has no rules to set" : suggest(key, known);
  if (find_field(map.rules ? map.schema.stats : map.schema.rules, key)) {
    hint = map.rules ? "; it is a stat, so it goes under 'attacker' or 'defender'"
                     : "; it is a rule, so it goes under 'rules'";
  }
  return fmt::format("unknown {} {} for {}{}", map.rules ? "rule" : "stat", in_quotes(key), map.schema.name,
                     hint);
}

Value read_node(const Field& field, const Node& node) {
  if (is_nested(field)) return read_value(field, node);
  if (field.type != Type::text || !node.is_list()) return read_value(field, text_of(node));
  std::string words;
  for (const Node& item : node.children) words += text_of(item) + " ";
  return read_value(field, words);
}

Value read_node(const Field& field, const Node& node, const Lets* lets, GivenStats& given) {
  if (!lets || !is_formula(field, node)) return read_node(field, node);
  return given.formulas.emplace_back(&field, read_formula(field, node, *lets)).second.value(lets->values);
}

GivenStats read_stats(const Node& node, const StatMap& map, Locations& locations, Problems& problems) {
  GivenStats given;
  std::map<std::string, const Node*> seen;
  for (const Node& child : node.children) {
    const std::string key = fold_name(child.key);
    const Field* field = find_field(map.fields(), key);
    if (!field) {
      if (is_read_apart(map, key)) continue;
      problems.add(unknown_field(map, child.key), child.key_where, map.path + "." + child.key);
      given.mentioned.insert(meant_field(map.fields(), key));
      continue;
    }
    const std::string path = map.path + "." + field->name;
    if (const auto [first, is_new] = seen.emplace(field->name, &child); !is_new) {
      // One spelling twice in a file is for `repeated_keys` to report.
      const bool reported = key == fold_name(first->second->key) && child.key_where.line > 0 &&
                            (child.key_where.line != first->second->key_where.line ||
                             child.key_where.column != first->second->key_where.column);
      if (child.merged || reported) continue;
      problems.add(
          fmt::format("repeated key: {} gives '{}' again; keep only one", in_quotes(child.key), field->name),
          child.key_where, path);
      continue;
    }
    locations[path] = child.where;
    if (child.is_null() && field->optional) continue;
    given.mentioned.insert(field->name);
    problems.attempt(child.where, path,
                     [&] { given.values.set(field->name, read_node(*field, child, map.lets, given)); });
  }
  for (const Node& child : node.children) {
    const Field* field = holder_of(map, child.key);
    if (!field) continue;
    problems.attempt(child.where, map.path + "." + field->name,
                     [&] { change_part_of(*field, child, *map.inherited, given); });
  }
  return given;
}

std::vector<std::string> missing_fields(std::span<const Field> fields, const Stats& stats) {
  std::vector<std::string> missing;
  for (const Field& field : fields) {
    if (field.required() && !stats.find(field.name)) missing.push_back(field.name);
  }
  return missing;
}

Stats complete_stats(std::span<const Field> fields, const Stats& stats) {
  Stats full;
  for (const Field& field : fields) {
    if (const Value* value = stats.find(field.name)) {
      full.set(field.name, *value);
    } else if (field.default_value) {
      full.set(field.name, *field.default_value);
    }
  }
  return full;
}

}  // namespace battlecalc
