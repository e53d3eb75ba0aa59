#include "framework/config/scenario/overrides.hpp"

#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

Override read_override(std::string_view text, const Location& where) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw BadInput("expected PATH=VALUE, as in attacker.health=70");
  const std::string path(trim(text.substr(0, equals)));
  const std::string value(trim(text.substr(equals + 1)));
  Override change{.path = path, .parts = PathParts(path), .value = scalar_node("", value, where)};
  const bool whole = change.parts.key.empty();
  if (whole && (value.starts_with('{') || value.starts_with('[')))
    change.value = parse_yaml(value, where.file);
  change.value.key = whole ? change.parts.head : change.parts.key;
  change.value.key_where = where;
  return change;
}

NameIndex index_of(const std::vector<Node>& maps, const RosterIndex& roster) {
  NameIndex index;
  for (const Node& map : maps) {
    const Node* id = map.find("unit");
    const Node* name = map.find("name");
    const std::vector<std::size_t> found = roster.units.candidates(id ? id->text : "");
    const bool sound = found.size() == 1 && found[0] < roster.roster.units.size();
    const Unit origin = sound ? roster.roster.units[found[0]] : Unit{.id = id ? id->text : ""};
    index.add(origin.id, name ? name->text : origin.name);
  }
  return index;
}

}  // namespace

std::vector<Override> read_overrides(const std::vector<std::string>& texts, Problems& problems) {
  std::vector<Override> changes;
  for (const std::string& text : texts) {
    const Location where{"--set " + printable(text)};
    problems.attempt(where, "", [&] { changes.push_back(read_override(text, where)); });
  }
  return changes;
}

void override_key(Node& map, Node value, std::span<const Field> fields) {
  if (map.is_null()) map.kind = Node::Kind::map;
  if (!map.is_map()) return;
  const Field* field = find_field(fields, value.key);
  std::erase_if(map.children, [&](const Node& child) {
    // An earlier change to a part of it goes too.
    if (fold_name(child.key).starts_with(fold_name(value.key) + ".")) return true;
    return field ? find_field(fields, child.key) == field : fold_name(child.key) == fold_name(value.key);
  });
  map.children.push_back(std::move(value));
}

void override_side(WrittenSide& side, const Override& change, SideReader& reader) {
  std::vector<Node>& maps = side.maps;
  const PathParts parts = change.parts.within(reader.schema);
  Node value = change.value;
  value.key = parts.key;
  const Node blank{.kind = Node::Kind::map, .where = change.value.where};
  if (parts.key.empty()) {
    side = {reader.expand(change.value, parts.head)};
  } else if (fold_name(parts.key) == reader.schema.group_key) {
    Node group = blank;
    group.children.push_back(change.value);
    side = {reader.expand(group, parts.head)};
  } else {
    if (maps.empty()) maps.push_back(blank);
    override_key(maps[parts.pick(index_of(maps, reader.roster))], std::move(value), reader.schema.stats);
  }
}

}  // namespace battlecalc
