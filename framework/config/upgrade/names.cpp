#include "framework/config/upgrade/names.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "framework/config/scenario/short_form.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::upgrade {
namespace {

/// Gives `name` the full spelling of what it matches, if that is one entry, or several of one name.
template <class Entry>
  requires requires(Entry entry) { entry.name; }
void spell_out(std::string& name, const NameIndex& index, const std::vector<Entry>& entries) {
  const std::vector<std::size_t> found = index.matches(name);
  const auto is_like_first = [&](std::size_t place) {
    return place < entries.size() && entries[place].name == entries[found.front()].name;
  };
  if (found.empty() || index.has_exactly(name) || !std::ranges::all_of(found, is_like_first)) return;
  name = found.size() == 1 ? index.spelling_of(found.front()) : entries[found.front()].name;
}

/// Commas and `+` part the names of items, but for an item that has one in its name.
void spell_out_gear(std::string& names, const Items& items, char separator) {
  if (fold_name(names) == "none") return;
  if (!items.index.matches(names).empty()) return spell_out(names, items.index, items.all);
  std::string spelt;
  for (const std::string_view part : split(names, separator)) {
    std::string name(part);
    if (separator == ',') spell_out_gear(name, items, '+');
    spell_out(name, items.index, items.all);
    spelt += spelt.empty() ? name : separator + name;
  }
  names = spelt;
}

}  // namespace

void OldNames::spell_out_side(Node& side) const {
  std::vector<Node> maps;
  for (const Node& item : one_or_more(side)) {
    Problems problems;
    std::vector<Node> read;
    if (item.is_scalar()) read = read_short_form(item, schema, roster, "", problems, has_counts).maps;
    if (read.empty() || problems.size() > 0) read = {item};
    for (Node& map : read) {
      for (Node& value : map.children) spell_out_key(value);
      maps.push_back(std::move(map));
    }
  }
  if (!side.is_list() && maps.size() == 1) {
    side.kind = maps.front().kind;
    side.children = std::move(maps.front().children);
  } else {
    side.kind = Node::Kind::list;
    side.children = std::move(maps);
  }
}

void OldNames::spell_out_text(std::string& side) const {
  Node maps{.kind = Node::Kind::list, .children = {scalar_node("", side)}};
  spell_out_side(maps);
  if (!maps.children.front().is_map()) return;
  side.clear();
  for (const Node& map : maps.children) {
    if (!side.empty()) side += ',';
    for (const Node& value : map.children)
      side += " " + (value.key == "unit" ? value.text : value.key + "=" + value.text);
  }
}

void OldNames::spell_out_key(Node& value) const {
  const std::string key = fold_name(value.key);
  if (key == "unit") {
    spell_out(value.text, first.matches(value.text).empty() ? roster.units : first, roster.roster.units);
    if (!released || roster.units.candidates(value.text).size() < 2) return;
    Problems{}.attempt({}, "", [&] {
      if (const auto old = released()->roster) spell_out(value.text, NameIndex(old->units), old->units);
    });
  } else if (key == schema.group_key) {
    spell_out(value.text, roster.groups, roster.roster.groups);
  } else if (key == "gear" && items && gear_field(schema)) {
    spell_out_gear(value.text, *items, ',');
    for (Node& name : value.children) spell_out_gear(name.text, *items, '+');
  }
}

}  // namespace battlecalc::upgrade
