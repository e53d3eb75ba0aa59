#include "framework/config/roster/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "framework/config/limits.hpp"
#include "framework/config/roster/sheet_numbers.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

bool is_plain(const Node& node) {
  return node.is_scalar() || (node.is_list() && std::ranges::all_of(node.children, &Node::is_scalar));
}

/// The name in `<stat name="health" value="5"/>`, which stands for `health: 5`; or null.
const Node* name_of_pair(const Node& node) {
  if (node.children.size() != 2 || !node.find("value")) return nullptr;
  for (const char* key : {"name", "key", "type", "id"}) {
    if (const Node* name = node.find(key); name && name->is_scalar()) return name;
  }
  return nullptr;
}

struct CellGatherer {
  const RosterColumns& columns;
  DocumentSize& size;
  std::vector<RosterEntry::Cell> cells{};

  void add(const Node& node, const std::string& parent) {
    const auto below = [&](const std::string& key) {
      return parent.empty() || key.empty() ? parent + key : parent + "." + key;
    };
    const std::string column = below(node.key);
    size.add({.bytes = column.size()}, node.where);
    if (node.is_null() || (node.is_scalar() && trim(node.text).empty())) return;
    if (const Node* name = name_of_pair(node); name && !columns.meaning(column))
      return add_cell(below(name->text), *node.find("value"));
    if (is_plain(node) || (node.is_list() && columns.meaning(column))) return add_cell(column, node);
    for (const Node& child : node.children) {
      if (child.is_scalar() && fold_name(child.key) == "value" && !columns.meaning(column + ".value")) {
        add_cell(column, child);
      } else {
        add(child, column);
      }
    }
  }

  void add_cell(const std::string& column, const Node& value) { cells.push_back({column, &value}); }
};

/// Finds units from the top down: the first map that has a stat, or that names something with stats.
struct EntryFinder {
  const RosterColumns& columns;
  std::string element;
  const std::function<void(const RosterEntry&)>& visit;
  DocumentSize size{};
  std::size_t count = 0;

  void need_room_for(std::size_t more, const Location& where) const {
    if (count + more <= max_roster_entries) return;
    throw Refusal(fmt::format("the roster has more entries than the limit of {}", max_roster_entries), where);
  }

  bool has_own(const Node& node, bool (RosterColumns::*is_wanted)(const std::string&) const) const {
    return node.is_map() && std::ranges::any_of(node.children, [&](const Node& child) {
             return !child.is_null() && (!child.is_map() || child.find("value")) &&
                    (columns.*is_wanted)(child.key);
           });
  }

  bool has_stats(const Node& node) const {
    if (const Node* name = name_of_pair(node)) return columns.is_stat(name->text);
    return has_own(node, &RosterColumns::is_stat) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return has_stats(child); });
  }

  bool holds_named_units(const Node& node) const {
    return std::ranges::any_of(node.children, [&](const Node& child) {
      if (name_of_pair(child)) return false;
      return has_own(child, &RosterColumns::is_identity) ? has_stats(child) : holds_named_units(child);
    });
  }

  bool is_unit(const Node& node, const std::string& key) const {
    if (!node.is_map()) return false;
    if (!element.empty()) return fold_name(key) == element;
    return has_own(node, &RosterColumns::is_stat) ||
           (has_own(node, &RosterColumns::is_identity) && !holds_named_units(node));
  }

  void add(const Node& map, const std::string& label, bool is_row = false) {
    need_room_for(1, map.where);
    ++count;
    CellGatherer gatherer{columns, size};
    for (const Node& child : map.children) gatherer.add(child, "");
    visit({.where = map.start(), .cells = std::move(gatherer.cells), .label = label, .is_row = is_row});
  }

  /// A list's items go by the list's key.
  void search(const Node& node, const std::string& key, const std::string& label) {
    if (is_unit(node, key)) return add(node, label);
    std::map<std::string, int> uses;
    for (const Node& child : node.children) ++uses[child.key];
    for (const Node& child : node.children) {
      // In `orc: {stats: {...}}` the outer key names the unit.
      const bool wrapper = !label.empty() && fold_name(child.key) == "stats";
      const std::string own_label = uses[child.key] == 1 ? child.key : "";
      search(child, node.is_list() ? key : child.key, wrapper ? label : own_label);
    }
  }
};

}  // namespace

void for_each_entry(const RosterSource& source, const RosterColumns& columns, Problems& problems,
                    const std::function<void(const RosterEntry&)>& visit) {
  EntryFinder finder{.columns = columns, .element = fold_name(source.element), .visit = visit};
  const auto is_known = [&](std::string_view name) { return columns.meaning(std::string(name)).has_value(); };
  for (const RosterSource::Sheet& sheet : source.sheets) {
    CsvTable table = parse_csv(sheet.text, sheet.file, is_known);
    finder.need_room_for(table.rows.children.size(), table.rows.where);
    settle_decimal_marks(table, columns, source.decimal, problems);
    for (const Node& row : table.rows.children) finder.add(row, "", true);
  }
  for (const Node& document : source.documents) {
    const std::string stem = std::filesystem::path(document.where.file).stem().string();
    // In a folder, a file that names no unit within it is itself the unit.
    const bool whole_file =
        source.documents.size() > 1 && source.element.empty() && !finder.holds_named_units(document);
    if (whole_file) {
      finder.add(document, stem);
    } else {
      finder.search(document, document.key, stem);
    }
  }
}

}  // namespace battlecalc
