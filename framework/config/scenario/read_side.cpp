#include "framework/config/scenario/read_side.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/short_form.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/play/goal.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// One of a group's units, with the keys that stand beside the group's name.
Node group_member(const Unit& unit, const Schema& schema, const Node& map, const Node& group) {
  Node member{.kind = Node::Kind::map, .where = group.where};
  for (const Node& child : map.children) {
    if (&child != &group) member.children.push_back(child);
  }
  const auto inherit = [&](const std::string& key, std::string text) {
    member.children.push_back(scalar_node(key, std::move(text), group.where));
    member.children.back().merged = true;
  };
  if (!unit.id.empty()) inherit("unit", unit.id);
  if (!unit.name.empty()) inherit("name", unit.name);
  for (const auto& [name, value] : unit.stats) {
    if (const Field* field = find_field(schema.stats, name)) inherit(name, write_value(*field, value));
  }
  return member;
}

std::string missing_message(const Field& field, const std::string& owner) {
  return fmt::format("'{}' is missing from {}; it takes {}", field.name, owner, describe_values(field));
}

}  // namespace

void read_tactics(const Node& tactics, const Ruleset& ruleset, Scenario& scenario, Problems& problems) {
  const auto read = [&](const Node& node, const std::string& path, std::span<const Side> sides) {
    problems.attempt(node.where, path, [&] {
      for (const Side side : sides) set_tactics(scenario, side, read_node(tactics_field(), node));
    });
  };
  if (tactics.is_list()) {
    return problems.add("'tactics' is a map, as in 'tactics: {attacker: weakest, defender: random}'",
                        tactics.start(), "tactics");
  }
  if (tactics.is_scalar()) return read(tactics, "tactics", both_sides);
  check_keys(tactics, std::vector<std::string>{"attacker", "defender", "goal"}, problems);
  for (const Side side : both_sides) {
    const Node* own = tactics.find(name_of(side));
    if (own && !own->is_null()) read(*own, fmt::format("tactics.{}", name_of(side)), {&side, 1});
  }
  if (const Node* goal = tactics.find("goal"); goal && !goal->is_null()) {
    problems.attempt(goal->where, "tactics.goal",
                     [&] { scenario.goal = play::find_goal(ruleset, text_of(*goal)).name; });
  }
}

std::vector<Node> SideReader::expand(const Node& side, const std::string& path) {
  std::vector<Node> maps;
  const auto add = [&](const Node& map) {
    const Node* group = schema.group_key.empty() ? nullptr : map.find(schema.group_key);
    if (!group) return maps.push_back(map);
    problems.attempt(group->where, path + "." + schema.group_key, [&] {
      for (const Unit& unit : roster.group(text_of(*group), schema.group_key).units) {
        maps.push_back(group_member(unit, schema, map, *group));
      }
    });
  };
  const auto add_within_limit = [&](const Node& map) {
    add(map);
    if (maps.size() <= max_side_units) return;
    throw Refusal(fmt::format("a side has more entries than the limit of {}", max_side_units), side.start());
  };
  if (side.is_null()) return maps;
  for (const Node& item : one_or_more(side)) {
    if (item.is_map()) {
      add_within_limit(item);
    } else if (item.is_scalar()) {
      const ShortForm read = read_short_form(item, schema, roster, path, problems, count != nullptr);
      std::ranges::for_each(read.maps, add_within_limit);
      for (const std::string& doubt : read.doubts) problems.add(doubt, item.where, path);
    } else {
      problems.add("expected a unit here: a map of its stats, or its name", item.where, path);
    }
  }
  return maps;
}

WrittenSide SideReader::expand_waves(const Node& waves) {
  WrittenSide side;
  if (!waves.is_list() || waves.children.empty()) {
    problems.add("'waves' is a list of sides, as in 'waves: [4 goblin, [ogre, 2 wolf]]'", waves.start(),
                 "waves");
    return side;
  }
  for (int number = 0; const Node& wave : waves.children) {
    const std::size_t problems_before = problems.size();
    std::vector<Node> maps = expand(wave, "defender");
    if (maps.empty() && problems.size() == problems_before)
      problems.add(fmt::format("wave {} is empty; give it a unit, or take it out", number + 1), wave.where,
                   "waves");
    std::ranges::move(maps, std::back_inserter(side.maps));
    side.waves.resize(side.maps.size(), number++);
    if (side.maps.size() > max_side_units)
      throw Refusal(fmt::format("the waves have more entries than the limit of {}", max_side_units),
                    waves.start());
  }
  return side;
}

SideReader::ReadUnit SideReader::read_unit(const Node& map, const std::string& path) {
  ReadUnit read;
  locations[path] = map.start();
  bool found = true;
  if (const Node* name = map.find("unit")) {
    locations[path + ".unit"] = name->where;
    found = problems.attempt(name->where, path + ".unit", [&] { read.unit = roster.unit(text_of(*name)); });
  }
  if (const Node* name = map.find("name")) {
    problems.attempt(name->where, path + ".name",
                     [&] { read.unit.name = read_node({"name", Type::text}, *name).text; });
  }
  const Field* gear = items ? gear_field(schema) : nullptr;
  StatMap stats{.schema = schema, .path = path, .lets = lets, .inherited = &read.unit.stats};
  for (const Field* key : {count, gear, status_field(schema)}) {
    if (key) stats.other_keys.push_back(key->name);
  }
  // Any roster's row may have a cost, which does not fight.
  if (map.find("cost") && !find_role(schema, Role::cost)) stats.other_keys.emplace_back("cost");
  GivenStats given = read_stats(map, stats, locations, problems);
  const auto read_key = [&](const Field* key, const auto& read_it) {
    const Node* node = key ? map.find(key->name) : nullptr;
    if (!node) return true;
    locations[path + "." + key->name] = node->where;
    return problems.attempt(node->where, path + "." + key->name, [&] { read_it(*node); });
  };
  read_key(count, [&](const Node& node) {
    read.unit.count = static_cast<int>(read_node(*count, node, lets, given).number);
  });
  if (status_field(schema))
    problems.attempt(map.start(), path + ".status", [&] { read.unit.status = status_of_entry(schema, map); });
  found = read_key(gear, [&](const Node& node) { read.gear = items->read_gear(node); }) && found;
  for (const std::size_t item : read.gear) {
    for (const auto& [stat, value] : items->all[item].set) given.mentioned.insert(stat);
  }
  read.unit.stats.set_all(given.values);
  read.written = std::move(given.values);
  read.formulas = std::move(given.formulas);
  if (found) read.missing = missing_fields(schema.stats, read.unit.stats);
  std::erase_if(read.missing, [&](const std::string& name) { return given.mentioned.contains(name); });
  return read;
}

std::vector<Unit> SideReader::read_side(const WrittenSide& entries, Side side, bool open, ReadUnit& first) {
  const std::vector<Node>& maps = entries.maps;
  const std::string name(name_of(side));
  if (!battles && !schema.sides[side].several && maps.size() > 1) {
    problems.add(
        fmt::format("the {} is one unit in {}, and here there are {}", name, schema.name, maps.size()),
        maps[1].start(), name);
    return {};
  }
  std::vector<Unit> units;
  const WrittenScenario before = written;
  bool complete = true;
  DocumentSize size{.most_values = max_side_values};
  for (const Node& map : maps) {
    const std::string path = entry_path(schema, side, units.size(), maps.size());
    ReadUnit read = read_unit(map, path);
    if (units.empty()) first = read;
    if (!read.gear.empty()) written.outfits.push_back({side, units.size(), read.gear});
    for (auto& [field, formula] : read.formulas) {
      const StatPath::Kind kind = field == count ? StatPath::Kind::count : StatPath::Kind::stat;
      written.formulas.push_back({{kind, field, side, units.size()}, std::move(formula)});
    }
    complete = complete && read.missing.empty();
    for (const std::string& stat : open ? std::vector<std::string>{} : read.missing) {
      std::string owner =
          maps.size() == 1 ? "the " + name : fmt::format("the {}'s unit {}", name, units.size() + 1);
      if (!read.unit.id.empty() || (maps.size() > 1 && !read.unit.name.empty()))
        owner = in_quotes(read.unit.name);
      problems.add(missing_message(*find_field(schema.stats, stat), owner), map.start(),
                   fmt::format("{}.{}", path, stat));
    }
    read.unit.stats = complete_stats(schema.stats, read.unit.stats);
    size.add({.values = count_nested(read.unit.stats)}, map.start());
    if (!entries.waves.empty()) read.unit.wave = entries.waves[units.size()];
    units.push_back(std::move(read.unit));
  }
  if (complete) return units;
  written = before;
  return {};
}

Stats SideReader::read_rules(const Node& rules) {
  locations["rules"] = rules.start();
  if (!rules.is_map() && !rules.is_null()) {
    problems.add("'rules' must be a map, as in 'rules: {NAME: VALUE}'", rules.where, "rules");
    return {};
  }
  const Stats none;
  const GivenStats given =
      read_stats(rules, {.schema = schema, .rules = true, .path = "rules", .lets = lets, .inherited = &none},
                 locations, problems);
  for (const auto& [field, formula] : given.formulas)
    written.formulas.push_back({{StatPath::Kind::rule, field}, formula});
  for (const std::string& rule : missing_fields(schema.rules, given.values)) {
    if (given.mentioned.contains(rule)) continue;
    problems.add(missing_message(*find_field(schema.rules, rule), "the rules"), rules.start(),
                 "rules." + rule);
  }
  return complete_stats(schema.rules, given.values);
}

}  // namespace battlecalc
