#include "framework/config/roster/first_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "framework/config/roster/documents.hpp"
#include "framework/config/roster/sheets.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

void gather_keys(const Node& node, std::unordered_set<std::string>& keys) {
  if (const Node* name = name_of_pair(node)) keys.insert(name->text);
  for (const Node& child : node.children) {
    keys.insert(child.key);
    gather_keys(child, keys);
  }
}

/// Maps of one kind that a document has several of.
struct Records {
  std::vector<const Node*> maps{};
  std::string key{};  ///< That they all go by, if they do.
  std::size_t numbers = 0;
};

std::size_t count_numbers(const Node& node) {
  std::size_t count = node.is_scalar() && parse_number(node.text) ? 1 : 0;
  for (const Node& child : node.children) count += count_numbers(child);
  return count;
}

/// With no stats to go by, the units are taken to be the outermost records that hold most of the numbers.
Records likely_units(const Node& node, bool is_xml) {
  std::map<std::string, Records> by_shape;
  const Node* fullest = nullptr;
  std::size_t most = 0;
  std::size_t total = 0;
  for (const Node& child : node.children) {
    const std::size_t numbers = count_numbers(child);
    total += numbers;
    if (numbers > most) fullest = &child;
    most = std::max(most, numbers);
    if (!child.is_map() || child.children.empty() || (name_of_pair(child) && child.children.size() == 2))
      continue;
    // In a map of units by name, only their own keys show that they are alike.
    const bool by_name = node.is_map() && !is_xml;
    Records& records = by_shape[by_name ? child.children.front().key : child.key];
    records.maps.push_back(&child);
    records.key = by_name ? "" : node.is_list() ? node.key : child.key;
    records.numbers += numbers;
  }
  for (const auto& [shape, records] : by_shape) {
    if ((records.maps.size() > 1 || node.is_list()) && 2 * records.numbers > total) return records;
  }
  return fullest && 3 * most > total ? likely_units(*fullest, is_xml) : Records{};
}

/// Walks the likely units, so that `columns` meets all that they hold. Gives the key that they go by.
std::string meet_document_columns(const RosterSource& source, RosterColumns& columns) {
  std::string element;
  for (const auto& [root, is_xml] : source.documents) {
    Records units = source.documents.size() == 1 ? likely_units(*root, is_xml) : Records{};
    if (units.maps.empty()) units.maps = {root.get()};
    for (const Node* map : units.maps) entry_of_map(*map, is_xml, columns);
    element = units.key;
  }
  return element;
}

bool is_among(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool suits_role(const std::string& word, Role role) {
  switch (role) {
    case Role::health:
      return is_among(word, {"life", "hitpoints", "hit_points", "maxhp", "max_hp", "max_health", "wounds"});
    case Role::attack:
      return is_among(word, {"atk", "att", "power", "strength", "damage", "dmg"});
    case Role::defence:
      return is_among(word, {"def", "armour", "armor", "protection", "toughness"});
    case Role::cost:
      return is_among(word, {"price", "points", "pts", "gold"});
    default:
      return false;
  }
}

bool takes_value(const Field& field, const std::string& text) {
  Problems ignored;
  return ignored.attempt({}, "", [&] { read_value(field, text); });
}

struct DraftColumn {
  const FileColumn* column;
  std::string target = "ignore";
  bool is_guess = false;
};

/// Gives each target to one column: by its own name first, then by a likeness, and the least nested first.
void choose_targets(std::vector<DraftColumn>& draft, const Schema& schema) {
  std::vector<DraftColumn*> by_depth;
  for (DraftColumn& each : draft) by_depth.push_back(&each);
  std::ranges::stable_sort(by_depth, {}, [](const DraftColumn* each) { return each->column->depth; });
  std::set<std::string> taken;
  const auto offer = [&](const std::string& target, bool is_guess, const auto& suits) {
    for (DraftColumn* each : by_depth) {
      if (taken.contains(target)) return;
      if (each->target != "ignore" || !suits(*each->column)) continue;
      *each = {each->column, target, is_guess};
      taken.insert(target);
    }
  };
  for (const DraftColumn* each : by_depth) {
    if (const ColumnTarget* own = each->column->own)
      offer(own->name, each->column->depth > 0,
            [&](const FileColumn& column) { return &column == each->column; });
  }
  for (const Field& field : schema.stats) {
    offer(field.name, true, [&](const FileColumn& column) {
      return suits_role(column.folded, field.role) && takes_value(field, column.sample);
    });
  }
  for (const Field& field : schema.stats) {
    std::vector<std::string> spellings = field.aliases;
    spellings.push_back(field.name);
    offer(field.name, true, [&](const FileColumn& column) {
      return !did_you_mean(column.key, spellings).empty() && takes_value(field, column.sample);
    });
  }
  offer("name", true, [](const FileColumn& column) {
    return column.depth == 0 &&
           (column.folded.ends_with("name") || is_among(column.folded, {"title", "label"}));
  });
  offer("name", true, [](const FileColumn& column) { return !parse_number(column.sample); });
}

std::string columns_in_yaml(const std::vector<DraftColumn>& draft) {
  constexpr std::size_t most_ignored = 150;
  std::vector<std::pair<std::string, const DraftColumn*>> lines;
  std::set<std::string> keys;
  std::size_t width = 0;
  for (const DraftColumn& each : draft) {
    const std::string key = each.column->path("first");
    if ((lines.size() >= most_ignored && each.target == "ignore") || !keys.insert(fold_name(key)).second)
      continue;
    constexpr std::size_t widest_aligned = 48;
    lines.emplace_back(fmt::format("  {}: {}", yaml_scalar(key), each.target), &each);
    width = std::max(width, std::min(widest_aligned, count_characters(lines.back().first)));
  }
  std::string text = "columns:\n";
  for (const auto& [line, each] : lines)
    text += fmt::format("{:{}}  # {}as in {}\n", line, width, each->is_guess ? "a guess; " : "",
                        in_quotes(each->column->sample));
  if (keys.size() < draft.size()) text += fmt::format("  # and {} more\n", draft.size() - keys.size());
  return text;
}

std::string stats_left_in_words(const std::vector<DraftColumn>& draft, const Schema& schema) {
  std::vector<std::string> needed;
  std::vector<std::string> optional;
  for (const Field& field : schema.stats) {
    if (std::ranges::count(draft, field.name, &DraftColumn::target) == 0)
      (field.required() ? needed : optional).push_back(field.name);
  }
  std::string text;
  if (!needed.empty())
    text += "# Still needed, from a column, 'derive' or 'defaults': " +
            list_in_words(needed, "and", needed.size()) + "\n";
  if (!optional.empty())
    text += "# May also be given: " + list_in_words(optional, "and", optional.size()) + "\n";
  return text;
}

/// The `format` that the file's ending would not give.
std::string format_to_state(const RosterSource& source) {
  const bool is_xml = !source.documents.empty() && source.documents.front().is_xml;
  const std::string ending = file_ending(source.name);
  return is_xml && ending != ".xml" && !ending.empty() ? "xml" : "";
}

}  // namespace

std::vector<std::size_t> count_stats_named(const RosterSource& source,
                                           std::span<const Schema* const> schemas) {
  std::unordered_set<std::string> keys;
  for (const RosterSource::Document& document : source.documents) gather_keys(*document.root, keys);

  std::vector<std::size_t> counts;
  for (const Schema* schema : schemas) {
    Problems ignored;
    RosterColumns columns(*schema, source, {}, ignored);
    std::set<const ColumnTarget*> targets;
    for (const std::string& key : keys)
      targets.insert(RosterColumns::target_of(columns.top(key), columns.top(key).starts));
    for (const FileColumn* column : sheet_headings(source, columns))
      targets.insert(RosterColumns::target_of(*column, column->starts));
    for (const ColumnPath& path : columns.paths()) targets.insert(path.target);
    for (const Node& stat : source.derive.children) targets.insert(columns.target_called(stat.key));
    counts.push_back(static_cast<std::size_t>(std::ranges::count_if(targets, [](const ColumnTarget* target) {
      return target && !target->is_identity() && target->name != "cost";
    })));
  }
  return counts;
}

std::string first_map(const RosterSource& source, const Schema& schema, const std::string& ruleset) {
  RosterSource unmapped = source;
  unmapped.columns = {};
  unmapped.ignores_other_columns = false;
  Problems ignored;
  RosterColumns columns(schema, unmapped, {}, ignored);
  RosterEntries entries;
  add_sheet_entries(unmapped, columns, entries);
  std::string element = source.element;
  if (element.empty()) {
    element = meet_document_columns(unmapped, columns);
  } else {
    add_document_entries(unmapped, columns, entries);
  }

  std::vector<DraftColumn> draft;
  for (const FileColumn& column : columns.all()) {
    if (!column.sample.empty()) draft.push_back({&column});
  }
  if (draft.empty()) throw BadInput("this file holds no units to map", {source.name});
  choose_targets(draft, schema);

  std::string text =
      "# A first map. Check each guess, and put a stat in place of 'ignore' where a column gives one.\n";
  text += ruleset.empty() ? "# ruleset: NAME, or the path of your own\n"
                          : "ruleset: " + yaml_scalar(ruleset) + "\n";
  const auto add_key = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) text += fmt::format("{}: {}\n", key, yaml_scalar(value));
  };
  add_key("file", source.name);
  add_key("format", format_to_state(source));
  add_key("encoding", source.encoding);
  if (source.workbook && source.workbook->size() > 1) {
    text +=
        fmt::format("sheet: {}  # a guess\n", yaml_scalar(sheet_of_units(*source.workbook, columns).name));
  } else {
    add_key("sheet", source.sheet);
  }
  if (!element.empty())
    text += fmt::format("element: {}{}\n", yaml_scalar(element),
                        source.element.empty() ? "  # a guess at what holds one unit" : "");
  return text + "other_columns: ignore\n" + columns_in_yaml(draft) + stats_left_in_words(draft, schema);
}

}  // namespace battlecalc
