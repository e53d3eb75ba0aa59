#include "framework/formula/checking/compilation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/limits.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::formula {
namespace {

bool has_open_bracket(const Node& node) {
  return !node.quoted && std::ranges::count(node.text, '(') > std::ranges::count(node.text, ')');
}

/// In `{a: min(1, 2)}`, YAML ends the value at the comma and takes the rest for another key.
bool is_rest_of_a_formula(const Node& entry) { return entry.is_null() && entry.key.ends_with(')'); }

bool has_option(const Field& field, const std::string& word) {
  return field.item ? has_option(*field.item, word)
                    : field.type == Type::choice && find_named_value(field, word) != nullptr;
}

bool has_option(const Shape& shape, const std::string& word) {
  return (shape.field && has_option(*shape.field, word)) || (shape.item && has_option(*shape.item, word));
}

/// YAML reads `[a, b]` as a list of its own, which is the same formula.
Node as_text(const Node& list) {
  std::vector<std::string_view> items;
  for (const Node& item : list.children) items.push_back(item.text);
  return scalar_node(list.key, fmt::format("[{}]", fmt::join(items, ", ")), list.where);
}

}  // namespace

std::optional<std::size_t> Compilation::status_named(std::string_view name) const {
  const auto found = std::ranges::find(statuses, name, &StatusName::name);
  return found == statuses.end() ? std::nullopt : std::optional<std::size_t>{found - statuses.begin()};
}

bool Compilation::has_max_health() const {
  return find_field(schema.stats, "max_health") != nullptr || lets.contains("max_health") ||
         status_named("max_health");
}

std::vector<std::string> Compilation::member_names() const {
  std::vector<std::string> names = field_names(schema.stats);
  for (const StatusName& status : statuses) {
    if (status.holder == Holder::unit && !status.is_hidden && is_plain_name(status.name))
      names.push_back(status.name);
  }
  for (const auto& [name, formula] : lets) names.push_back(name);
  names.insert(names.end(), conditions.begin(), conditions.end());
  names.insert(names.end(), {"starting_health", "is_attacker", "is_benched", "is_bystander", "is_summoned",
                             "place", "entry"});
  return names;
}

bool Compilation::is_option(const std::string& word) const {
  const auto has_it = [&](const Field& field) { return has_option(field, word); };
  const auto is_in_kind = [&](const std::shared_ptr<const RecordKind>& kind) {
    return std::ranges::any_of(kind->fields, has_it) ||
           std::ranges::any_of(kind->table,
                               [&](const Value& record) { return fold_name(record.text) == word; });
  };
  return std::ranges::any_of(schema.stats, has_it) || std::ranges::any_of(schema.rules, has_it) ||
         std::ranges::any_of(statuses,
                             [&](const StatusName& status) {
                               return status.shape && !status.is_hidden && has_option(*status.shape, word);
                             }) ||
         (chosen.contains("action") && has_option(chosen.at("action"), word) &&
          find_field(schema.stats, word) == nullptr && !status_named(word)) ||
         std::ranges::any_of(schema.records, is_in_kind);
}

Written Compilation::read_formula(const Node& node, std::string label) {
  if (node.is_list() && std::ranges::all_of(node.children, &Node::is_scalar))
    return read_formula(as_text(node), std::move(label));
  Written written{std::make_shared<const Source>(source_of(node, std::move(label)))};
  if (!node.is_scalar()) {
    problems.add(in_quotes(written.source->label) + " needs a formula, such as 2d6 + self.attack",
                 node.where);
    return written;
  }
  try {
    written.syntax = parse(*written.source);
  } catch (const BadInput& error) {
    Problem problem = error.problems().front();
    if (problem.message == unclosed_bracket && has_open_bracket(node)) {
      problem.message += "; inside { }, a formula that has a comma needs quotes around it";
    }
    problems.add(std::move(problem));
  }
  return written;
}

std::optional<Value> Compilation::read(const Node& node, const Field& field) {
  std::optional<Value> value;
  if (node.is_scalar() || is_nested(field)) {
    problems.attempt(node.where, "", [&] { value = read_value(field, node); });
  } else {
    problems.add(fmt::format("{} must be {}", in_quotes(field.name), describe_values(field)), node.where);
  }
  return value;
}

std::string Compilation::read_text(const Node& node) {
  const Field text{.name = node.key.empty() ? "each item" : node.key, .type = Type::text};
  return on_one_line(read(node, text).value_or("").text);
}

bool Compilation::read_flag(const Node& node) {
  return read(node, {.name = node.key, .type = Type::flag}).value_or(false).number != 0;
}

std::size_t Compilation::read_choice(const Node& node, std::span<const std::string_view> options) {
  Field choice{.name = node.key, .type = Type::choice};
  for (const std::string_view option : options) {
    choice.names.emplace_back(std::string{option}, static_cast<double>(choice.names.size()));
  }
  return static_cast<std::size_t>(read(node, choice).value_or(0).number);
}

std::span<const Node> Compilation::entries(const Node* map) {
  if (map == nullptr || map->is_null()) return {};
  if (!map->is_map()) {
    problems.add(in_quotes(map->key) + " must be a map of names, as in {name: value}", map->where);
    return {};
  }
  if (map->children.size() > max_entries) {
    problems.add(fmt::format("{} has more entries than the limit of {}", in_quotes(map->key), max_entries),
                 map->key_where);
    problems.throw_if_any();
  }
  return map->children;
}

std::span<const Node> Compilation::items(const Node* list) {
  if (list == nullptr || list->is_null()) return {};
  if (!list->is_list()) return {list, 1};
  if (list->children.size() > max_entries) {
    problems.add(fmt::format("{} has more items than the limit of {}", in_quotes(list->key), max_entries),
                 list->key_where);
    problems.throw_if_any();
  }
  return list->children;
}

std::string Compilation::name_of(const Node& entry) {
  std::string name = fold_name(entry.key);
  if (!is_plain_name(name) && !is_rest_of_a_formula(entry)) {
    problems.add(
        fmt::format("a formula could not name {}; use letters, digits and _, start with a letter, and "
                    "avoid dice such as d6 and words such as if",
                    in_quotes(entry.key)),
        entry.key_where);
  }
  return name;
}

std::optional<std::string> policy_of(const Node& part, std::span<const std::string_view> policies,
                                     Compilation& compilation) {
  const Node* named = part.is_map() ? part.find("policy") : &part;
  if (named == nullptr) return "";
  if (part.is_list()) {
    compilation.problems.add(in_quotes(part.key) + " cannot be a list", part.where);
    return std::nullopt;
  }
  std::vector<Field> known;
  for (const std::string_view policy : policies) known.push_back({.name = std::string{policy}});
  const Field* found = find_field(known, named->text);
  if (named == &part && (found == nullptr || compilation.lets.contains(fold_name(part.text)))) return "";
  if (found != nullptr) return found->name;
  compilation.read_choice(*named, policies);
  return std::nullopt;
}

Section::Section(const Node& map, std::string what, const std::vector<std::string>& keys,
                 Compilation& compilation, OtherKeys others)
    : map_(map), what_(std::move(what)), problems_(compilation.problems) {
  std::vector<Field> fields;
  fields.reserve(keys.size());
  for (const std::string& key : keys) fields.push_back({.name = key});

  for (const Node& entry : map.children) {
    const Field* field = find_field(fields, entry.key);
    if (field != nullptr) {
      if (!values_.emplace(field->name, &entry).second &&
          fold_name(entry.key) != fold_name(values_[field->name]->key)) {
        problems_.add(in_quotes(field->name) + " is given twice", entry.key_where);
      }
      continue;
    }
    std::string hint = did_you_mean(entry.key, keys);
    if (others == OtherKeys::may_hold_anchors && is_template(entry) && hint.empty()) continue;
    if (entry.is_null() && hint.empty())
      hint = "; inside { }, a value that has a comma needs quotes around it";
    if (hint.empty()) hint = "; it takes " + list_in_words(keys, "and", keys.size());
    problems_.add(fmt::format("unknown key {} in {}{}", in_quotes(entry.key), what_, hint), entry.key_where);
  }
}

const Node* Section::operator[](std::string_view key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? nullptr : found->second;
}

const Node* Section::required(std::string_view key) const {
  const Node* node = (*this)[key];
  if (node == nullptr) problems_.add(fmt::format("{} needs '{}'", what_, key), map_.where);
  return node;
}

}  // namespace battlecalc::formula
