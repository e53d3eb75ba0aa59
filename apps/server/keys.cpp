#include "apps/server/keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::server {
namespace {

const Node* given(const Node& map, const std::string& key) {
  const Node* node = map.find(key);
  return node != nullptr && !node->is_null() ? node : nullptr;
}

const std::string& text_of(const Node& node, const std::string& key) {
  if (!node.is_scalar()) throw BadInput({{fmt::format("'{}' must be text", key), node.where, key}});
  return node.text;
}

}  // namespace

std::string text_at(const Node& map, const std::string& key) {
  const Node* node = given(map, key);
  return node != nullptr ? text_of(*node, key) : "";
}

std::span<const Node> items_at(const Node& map, const std::string& key) {
  const Node* node = given(map, key);
  if (node == nullptr) return {};
  return node->is_list() ? std::span{node->children} : std::span{node, 1};
}

std::vector<std::string> texts_at(const Node& map, const std::string& key) {
  std::vector<std::string> texts;
  for (const Node& item : items_at(map, key)) texts.push_back(text_of(item, key));
  return texts;
}

Value value_at(const Node& map, const Field& field) {
  Value value = *field.default_value;
  if (const Node* node = given(map, field.name)) {
    Problems problems;
    problems.attempt(node->where, field.name, [&] { value = read_value(field, text_of(*node, field.name)); });
    problems.throw_if_any();
  }
  return value;
}

bool flag_at(const Node& map, const std::string& key) {
  return value_at(map, {.name = key, .type = Type::flag, .default_value = false}).number != 0;
}

void check_keys(const Node& map, std::span<const std::string> keys) {
  const std::string known = list_in_words(keys, "and");
  if (!map.is_map()) throw BadInput(fmt::format("expected an object with the keys {}", known), map.where);
  Problems problems;
  for (const Node& child : map.children) {
    if (std::ranges::find(keys, fold_name(child.key)) != keys.end()) continue;
    const std::string suggestion = did_you_mean(child.key, keys);
    problems.add(fmt::format("unknown key {}{}", in_quotes(child.key),
                             suggestion.empty() ? "; the keys are " + known : suggestion),
                 child.key_where);
  }
  problems.throw_if_any();
}

}  // namespace battlecalc::server
