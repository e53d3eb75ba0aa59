#include "framework/config/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {

FileKind kind_of_document(const Node& document) {
  const auto has_any = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return document.find(key) != nullptr; });
  };
  if (has_any({"attacker", "defender"})) return FileKind::scenario;
  if (has_any({"units", "file", "columns"})) return FileKind::roster;
  if (has_any({"ruleset"})) return FileKind::scenario;
  if (has_any({"stats", "extends", "hit", "damage", "schedule", "checks", "include"}))
    return FileKind::ruleset;
  if (has_any({"rules", "simulation", "roster"})) return FileKind::scenario;
  const auto holds_more = [](const Node& child) { return !child.children.empty(); };
  return std::ranges::any_of(document.children, holds_more) ? FileKind::roster : FileKind::scenario;
}

std::string suggest(std::string_view name, std::span<const std::string> known) {
  std::string near = did_you_mean(name, known);
  std::vector<std::string> names(known.begin(), known.end());
  std::erase(names, "");
  return near.empty() && !names.empty() ? "; expected " + printable(list_in_words(names, "or")) : near;
}

void erase_own_keys(Node& map, std::span<const std::string> known) {
  std::erase_if(map.children, [&](const Node& child) {
    return is_template(child) && did_you_mean(child.key, known).empty();
  });
}

void check_keys(const Node& map, std::span<const std::string> known, Problems& problems) {
  for (const Node& child : map.children) {
    // Editors find a JSON file's schema by this key.
    if (child.key == "$schema" || std::ranges::find(known, fold_name(child.key)) != known.end()) continue;
    problems.add("unknown key " + in_quotes(child.key) + suggest(child.key, known), child.key_where,
                 child.key);
  }
}

std::string text_of(const Node& node) {
  if (node.is_list() || node.is_map()) {
    throw BadInput(
        fmt::format("{} takes one value, not a {}", node.key.empty() ? "this" : in_quotes(node.key),
                    node.is_list() ? "list" : "map"),
        node.where);
  }
  return std::string(trim(node.text));
}

Node& child_of(Node& map, std::string_view key) {
  if (const Node* child = map.find(key))
    return map.children[static_cast<std::size_t>(child - map.children.data())];
  map.kind = Node::Kind::map;
  return map.children.emplace_back(Node{.where = map.where, .key = std::string(key), .key_where = map.where});
}

}  // namespace battlecalc
