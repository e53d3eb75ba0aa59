#include "framework/config/scenario/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

const std::vector<std::string>& scenario_keys() {
  static const std::vector<std::string> keys{"ruleset",    "attacker", "defender", "rules",   "roster",
                                             "simulation", "name",     "version",  "tactics", "waves",
                                             "items",      "let",      "expect"};
  return keys;
}

void check_is_scenario(const Node& document, bool has_ruleset) {
  if (document.is_null() && (has_ruleset || document.where.file.empty())) return;
  if (document.is_null())
    throw BadInput("the file is empty; `battlecalc new RULESET` writes a scenario", document.where);
  if (!document.is_map()) {
    throw BadInput("a scenario is a map with 'ruleset', 'attacker' and 'defender'", document.where);
  }
  if (kind_of_document(document) == FileKind::ruleset) {
    throw BadInput("this is a ruleset, not a scenario; `battlecalc new FILE` writes a scenario for it",
                   document.where);
  }
}

/// Stats that were left level with their side would otherwise be so many unknown and repeated keys.
void check_indentation(const Node& document, std::span<const std::string> keys) {
  const auto is_known = [&](const Node& node) { return std::ranges::count(keys, fold_name(node.key)) > 0; };
  const auto pair = std::ranges::adjacent_find(document.children, [&](const Node& above, const Node& below) {
    return is_known(above) && above.is_null() && !is_known(below) && below.is_scalar();
  });
  if (pair == document.children.end()) return;
  throw BadInput({{fmt::format("unknown key {}; if it belongs under {}, indent it", in_quotes(pair[1].key),
                               in_quotes(pair->key)),
                   pair[1].key_where, pair[1].key}});
}

/// `tactics: weakest` as the map that it is short for, so that one side's can be changed.
void give_each_side_its_tactics(Node& tactics) {
  if (!tactics.is_scalar()) return;
  for (const Side side : both_sides)
    tactics.children.push_back(scalar_node(std::string(name_of(side)), tactics.text, tactics.where));
  tactics.kind = Node::Kind::map;
}

}  // namespace

Outline::Outline(Node scenario, const FightRequest& request, Problems& problems)
    : document(std::move(scenario)), overrides(read_overrides(request.overrides, problems)) {
  check_is_scenario(document, request.ruleset || !overrides.empty());
  const std::vector<Problem> repeats = repeated_keys(document);
  erase_own_keys(document, scenario_keys());
  check_indentation(document, scenario_keys());
  for (const Problem& problem : repeats) problems.add(problem);
  check_keys(document, scenario_keys(), problems);
  std::erase_if(overrides, [&](const Override& change) { return apply(change, problems); });
  for (const Side side : both_sides) {
    const std::string name(name_of(side));
    if (!request.sides[side].empty()) typed[side] = scalar_node(name, request.sides[side], {"--" + name});
  }
}

bool Outline::apply(const Override& change, Problems& problems) {
  const auto& [head, unit, key] = change.parts;
  if (key.empty()) {
    const bool is_top_key = !change.parts.side() && std::ranges::count(scenario_keys(), head) > 0;
    if (is_top_key) override_key(document, change.value);
    return is_top_key;
  }
  if (!unit.empty() || (head != "simulation" && head != "tactics" && head != "let" && head != "expect"))
    return false;
  Node& map = child_of(document, head);
  if (head == "tactics") give_each_side_its_tactics(map);
  if (head != "let") {
    override_key(map, change.value);
  } else if (map.find(key)) {
    child_of(map, key) = change.value;  // In its place, since later ones may rest on it.
  } else {
    std::vector<std::string> names;
    std::ranges::transform(map.children, std::back_inserter(names), &Node::key);
    problems.add(unknown_let(key, names), change.value.where, change.path);
  }
  return true;
}

}  // namespace battlecalc
