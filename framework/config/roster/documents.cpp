#include "framework/config/roster/documents.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <utility>

#include "framework/config/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"

namespace battlecalc {
namespace {

/// As Node::find, for a key of plain lower-case letters, and fast enough to ask of every map in a large file.
const Node* child_called(const Node& map, std::string_view key) {
  const auto same_letter = [](char letter, char lower) { return (letter | 0x20) == lower; };
  const auto child = std::ranges::find_if(
      map.children, [&](const Node& each) { return std::ranges::equal(each.key, key, same_letter); });
  return child == map.children.end() ? nullptr : &*child;
}

constexpr std::array<std::string_view, 4> item_name_keys{"name", "key", "type", "id"};

bool holds_only_scalars(const Node& list) { return std::ranges::all_of(list.children, &Node::is_scalar); }

void follow(const PathMatches& matches, std::string_view part, PathMatches& further) {
  for (const PathMatch& match : matches) {
    if (const auto next = match.after(part)) further.push_back(*next);
  }
}

PathMatches matches_at(const FileColumn& column, const PathMatches& above) {
  PathMatches matches = column.starts;
  follow(above, column.folded, matches);
  return matches;
}

/// Picks among the items of one list, for the paths that go on with a place, a name or `first`.
class ItemPicker {
 public:
  /// Adds to `further` what `matches` become at the next item.
  void pick(const PathMatches& matches, const Node& item, const RosterEntry& entry, PathMatches& further) {
    ++place_;
    // `first` stays on offer until an item answers it, so that all the paths that use it share one item.
    first_taken_ =
        first_taken_ ||
        std::ranges::any_of(std::span(entry.cells).subspan(cells_before_), [&](const RosterCell& cell) {
          return std::ranges::count(asking_first_, cell.path, &PathMatch::path) > 0;
        });
    cells_before_ = entry.cells.size();
    if (std::ranges::all_of(matches, [](const PathMatch& match) { return match.rest.empty(); })) return;

    follow(matches, std::to_string(place_), further);
    for (const std::string_view key : item_name_keys) {
      const Node* name = child_called(item, key);
      // A number is always a place, even where items have numbers for ids.
      if (name && !std::ranges::all_of(name->text, is_digit)) follow(matches, fold_name(name->text), further);
    }
    asking_first_.clear();
    if (!first_taken_) follow(matches, "first", asking_first_);
    further.insert(further.end(), asking_first_.begin(), asking_first_.end());
  }

  std::size_t place() const { return place_; }

 private:
  std::size_t place_ = 0;
  PathMatches asking_first_;
  std::size_t cells_before_ = 0;
  bool first_taken_ = false;
};

/// Walks down one unit, following the map's paths as it goes.
struct UnitWalker {
  RosterColumns& columns;
  bool is_xml;
  RosterEntry entry{};
  bool reached_stat_from_top = false;

  /// A column, and the paths that have come as far as it.
  struct Place {
    FileColumn& column;
    PathMatches matches;
  };

  Place below(const Place& place, const std::string& key) {
    FileColumn& column = columns.below(place.column, key);
    return {column, matches_at(column, place.matches)};
  }

  /// A list or record is one value, whatever stats its keys are named like.
  void add_nested(const Node& node, const Field& field, const Place& place) {
    mark_found(place.column, place.matches);
    RosterCell cell{.text = flow_text(node), .where = node.where, .list = &node, .merged = node.merged};
    if (is_xml && field.item && wraps_a_list(node, *field.item)) {
      cell.text = flow_text({.kind = Node::Kind::list, .children = node.children});
      cell.list = nullptr;
    }
    if (place.column.sample.empty()) place.column.sample = cell.text;
    entry.add(cell, place.column, place.matches);
  }

  /// XML has no lists: an element repeats, within one that holds nothing else.
  static bool wraps_a_list(const Node& node, const Field& item) {
    return !node.children.empty() && std::ranges::all_of(node.children, [&](const Node& child) {
      return child.key == node.children.front().key &&
             !(item.record && find_field(item.record->fields, child.key));
    });
  }

  void add(const Node& node, const Place& place, const Place& outer) {
    if (const ColumnTarget* whole = RosterColumns::target_of(place.column, place.matches);
        whole && whole->field && is_nested(*whole->field) && (node.is_list() || node.is_map())) {
      return add_nested(node, *whole->field, place);
    }
    if (node.is_map()) return add_map(node, place, outer);
    const ColumnTarget* target =
        node.is_list() ? RosterColumns::target_of(place.column, place.matches) : nullptr;
    const bool members = target && target->kind == ColumnTarget::Kind::group;
    if (!node.is_list() || members) return add_value(node, place);
    if (holds_only_scalars(node)) return add_scalars(node, place);

    place.column.is_list = place.column.is_list || node.children.size() > 1;
    ItemPicker picker;
    for (const Node& item : node.children) {
      Place at_item{place.column, place.matches};
      for (PathMatch& match : at_item.matches) match.from_top = false;
      picker.pick(place.matches, item, entry, at_item.matches);
      add(item, at_item, at_item);
    }
  }

  /// Such a list is one value, as a unit's skills are, unless a path picks from it.
  void add_scalars(const Node& list, const Place& place) {
    const std::size_t cells_before = entry.cells.size();
    ItemPicker picker;
    for (const Node& item : place.matches.empty() ? std::span<const Node>() : list.children) {
      Place at_item{place.column, {}};
      picker.pick(place.matches, item, entry, at_item.matches);
      if (std::ranges::any_of(at_item.matches, &std::string_view::empty, &PathMatch::rest))
        add_value(item, at_item, false);
    }
    if (entry.cells.size() == cells_before || RosterEntry::wants(place.column, place.matches))
      add_value(list, place);
  }

  void add_value(const Node& node, const Place& place, bool by_own_name = true) {
    mark_found(place.column, place.matches);
    const Node& value = node.children.size() == 1 && node.children[0].is_scalar() ? node.children[0] : node;
    if (!value.is_list() && trim(value.text).empty()) return;
    const ColumnTarget* target = RosterColumns::target_of(place.column, place.matches);
    const bool takes_words = target && target->field && target->field->type == Type::text;
    if (value.is_list() && value.children.empty() && !takes_words) return;
    const bool wanted = RosterEntry::wants(place.column, place.matches);
    if (!wanted && !place.column.sample.empty()) return entry.unused.push_back(&place.column);

    RosterCell cell{.text = value.text, .where = value.where, .merged = node.merged};
    if (value.is_list()) cell.list = &value;
    for (const Node& item : value.children) cell.text += item.text + " ";
    cell.text = std::string(trim(cell.text));
    if (place.column.sample.empty()) place.column.sample = cell.text;
    const std::size_t cells_before = entry.cells.size();
    entry.add(cell, place.column, place.matches);
    if (!by_own_name && entry.cells.size() > cells_before && !entry.cells.back().path) entry.cells.pop_back();
    reached_stat_from_top =
        reached_stat_from_top || std::ranges::any_of(place.matches, [](const PathMatch& match) {
          return match.rest.empty() && match.from_top && match.path->gives_stat;
        });
  }

  /// A map's `value` stands for the map itself or, in a pair, for the pair's name. A path may use any of
  /// them.
  void add_map(const Node& map, const Place& place, const Place& outer) {
    const Node* value = child_called(map, "value");
    const Node* name = value ? name_of_pair(map) : nullptr;
    if (!value || (!name && !value->is_scalar())) return add_children(map, place, nullptr);

    const Place as_key = below(place, value->key);
    PathMatches matches = as_key.matches;
    std::ranges::copy_if(place.matches, std::back_inserter(matches), &std::string_view::empty,
                         &PathMatch::rest);
    FileColumn* column = as_key.column.own ? &as_key.column : &place.column;
    bool is_pair = false;
    if (name && !RosterColumns::target_of(place.column, place.matches)) {
      const Place as_name = below(outer, name->text);
      // A map with more keys may be a thing that has a value, such as loot, and is no pair then.
      is_pair = map.children.size() == 2 || is_xml || RosterEntry::wants(as_name.column, as_name.matches);
      is_pair = is_pair && (map.children.size() == 2 || !as_key.column.own);
      if (is_pair) column = &as_name.column;
      if (is_pair) matches.insert(matches.end(), as_name.matches.begin(), as_name.matches.end());
    }
    const std::size_t cells_before = entry.cells.size();
    add(*value, {*column, std::move(matches)}, place);
    for (RosterCell& cell : std::span(entry.cells).subspan(cells_before))
      cell.in_loose_pair = is_pair && map.children.size() > 2;

    const std::size_t unused_before = entry.unused.size();
    add_children(map, place, value, is_pair ? name : nullptr);
    if (is_pair) entry.unused.resize(unused_before);
  }

  void add_children(const Node& map, const Place& place, const Node* value, const Node* name = nullptr) {
    // XML has no lists: an element repeats, and one that holds nothing else stands for the list.
    const auto is_like_first = [&](const Node& child) { return child.key == map.children.front().key; };
    const bool is_wrapper =
        is_xml && !place.matches.empty() && std::ranges::all_of(map.children, is_like_first);
    ItemPicker in_wrapper;
    std::map<const FileColumn*, ItemPicker> elements;
    for (const Node& child : map.children) {
      if (&child == value || &child == name) continue;
      Place inner = below(place, child.key);
      if (is_xml && (child.is_map() || !inner.matches.empty() || inner.column.own)) {
        ItemPicker& picker = elements[&inner.column];
        picker.pick(PathMatches(inner.matches), child, entry, inner.matches);
        inner.column.is_list = inner.column.is_list || picker.place() > 1;
      }
      if (is_wrapper) in_wrapper.pick(place.matches, child, entry, inner.matches);
      add(child, inner, place);
      if (entry.cells.size() > max_roster_values) return;
    }
  }
};

/// Finds units from the top down: the first map that has a stat, or that names something with stats.
struct UnitFinder {
  RosterColumns& columns;
  RosterEntries& entries;
  std::string element;
  bool is_xml;

  static bool holds_a_value(const Node& node) {
    return !node.is_null() && (!node.is_map() || child_called(node, "value"));
  }

  /// A path such as `combat.life` says where a unit is, if it can be followed from there to its end.
  bool starts_path_to_stat(const Node& node) const {
    const auto starts_long_path = [&](const Node& child) {
      return std::ranges::any_of(columns.top(child.key).starts, [](const PathMatch& match) {
        return !match.rest.empty() && match.path->gives_stat;
      });
    };
    if (!node.is_map() || std::ranges::none_of(node.children, starts_long_path)) return false;
    UnitWalker walker{columns, is_xml};
    walker.add_children(node, {columns.root(), {}}, nullptr);
    return walker.reached_stat_from_top;
  }

  bool has_own_stat(const Node& node) const {
    const auto is_stat = [&](const Node& child) {
      const FileColumn& column = columns.top(child.key);
      const bool is_a_record =
          child.is_map() && column.own && column.own->field && is_nested(*column.own->field);
      return (holds_a_value(child) || is_a_record) && RosterColumns::gives_stat(column);
    };
    return node.is_map() && (std::ranges::any_of(node.children, is_stat) || starts_path_to_stat(node));
  }

  bool has_identity(const Node& node) const {
    return node.is_map() && std::ranges::any_of(node.children, [&](const Node& child) {
             return holds_a_value(child) && RosterColumns::gives_identity(columns.top(child.key));
           });
  }

  /// The name of a pair. With more keys, such as a unit of measure, only if it names a stat and has none.
  const Node* pair_name(const Node& node) const {
    const Node* name = name_of_pair(node);
    if (!name || node.children.size() == 2) return name;
    const auto is_stat = [&](const Node& child) {
      const FileColumn& column = columns.top(child.key);
      return RosterColumns::gives_stat(column) && column.folded != "cost";
    };
    const bool names_stat = RosterColumns::gives_stat(columns.top(name->text));
    return names_stat && std::ranges::none_of(node.children, is_stat) ? name : nullptr;
  }

  bool has_stats(const Node& node) const {
    if (const Node* name = pair_name(node)) return RosterColumns::gives_stat(columns.top(name->text));
    return has_own_stat(node) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return has_stats(child); });
  }

  bool holds_named_units(const Node& node) const {
    return std::ranges::any_of(node.children, [&](const Node& child) {
      if (pair_name(child)) return false;
      return has_identity(child) ? has_stats(child) : holds_named_units(child) && !starts_path_to_stat(child);
    });
  }

  bool is_unit(const Node& node, const std::string& key) const {
    if (!node.is_map()) return false;
    if (!element.empty()) return fold_name(key) == element;
    return has_own_stat(node) || (has_identity(node) && !holds_named_units(node));
  }

  void add(const Node& map, const std::string& label) const {
    RosterEntry entry = entry_of_map(map, is_xml, columns);
    entry.label = label;
    entries.add(std::move(entry));
  }

  /// A list's items go by the list's key.
  void search(const Node& node, const std::string& key, const std::string& label) const {
    if (is_unit(node, key)) return add(node, label);
    std::map<std::string_view, int> uses;
    for (const Node& child : node.children) {
      if (is_xml && child.is_map()) ++uses[child.key];
    }
    for (const Node& child : node.children) {
      if (child.children.empty() && !child.is_map()) continue;
      // In `orc: {stats: {...}}` the outer key names the unit.
      const bool wrapper = !label.empty() && fold_name(child.key) == "stats";
      const std::string own_label = is_xml && uses[child.key] > 1 ? "" : child.key;
      search(child, node.is_list() ? key : child.key, wrapper ? label : own_label);
    }
  }
};

}  // namespace

const Node* name_of_pair(const Node& node) {
  if (!child_called(node, "value")) return nullptr;
  for (const std::string_view key : item_name_keys) {
    if (const Node* name = child_called(node, key); name && name->is_scalar()) return name;
  }
  return nullptr;
}

RosterEntry entry_of_map(const Node& map, bool is_xml, RosterColumns& columns) {
  UnitWalker walker{columns, is_xml, {.where = map.start()}};
  walker.add_children(map, {columns.root(), {}}, nullptr);
  return std::move(walker.entry);
}

void add_document_entries(const RosterSource& source, RosterColumns& columns, RosterEntries& entries) {
  for (const auto& [root, is_xml] : source.documents) {
    const UnitFinder finder{columns, entries, fold_name(source.element), is_xml};
    const std::string stem = std::filesystem::path(root->where.file).stem().string();
    // In a folder, a file that names no unit within it is itself the unit.
    if (source.documents.size() > 1 && source.element.empty() && !finder.holds_named_units(*root)) {
      finder.add(*root, stem);
    } else {
      finder.search(*root, root->key, stem);
    }
  }
}

}  // namespace battlecalc
