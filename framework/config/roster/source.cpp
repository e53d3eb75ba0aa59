#include "framework/config/roster/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/roster/file_format.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/document/formats/ini.hpp"
#include "framework/document/formats/workbook.hpp"
#include "framework/document/formats/xml.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// The ending that files of the format `node` names have.
std::string read_format(const Node& node) {
  static const std::vector<std::string> names{"csv", "xlsx", "json", "yaml", "xml", "ini"};
  std::string ending = "." + fold_name(text_of(node));
  if (format_of_ending(ending)) return ending;
  throw BadInput("unknown format " + in_quotes(node.text) + "; expected " + list_in_words(names, "or"),
                 node.where);
}

/// Whether a map's `key` is given as `second` and not as `first`.
bool says_second(const Node& node, std::string_view first, std::string_view second) {
  const std::string word = fold_name(text_of(node));
  if (word == first || word == second) return word == second;
  throw BadInput(
      fmt::format("{} must be {} or {}, not {}", in_quotes(node.key), first, second, in_quotes(node.text)),
      node.where);
}

char read_decimal_mark(const Node& node) {
  if (const std::string mark = text_of(node); mark == "," || mark == ".") return mark.front();
  return says_second(node, "point", "comma") ? ',' : '.';
}

const std::vector<std::string>& map_keys() {
  static const std::vector<std::string> keys{
      "file",    "units",         "columns",   "derive",          "where",    "format",
      "sheet",   "other_columns", "defaults",  "element",         "encoding", "decimal",
      "ruleset", "name",          "leave_out", "missing_columns", "version"};
  return keys;
}

const Node* find_given(const Node& map, std::string_view key) {
  const Node* value = map.find(key);
  return value && !value->is_null() ? value : nullptr;
}

void check_map_keys(const Node& map) {
  // The units are a game's data, whose keys may repeat or differ only in case where nothing reads them.
  Node own{.kind = Node::Kind::map};
  for (const Node& child : map.children) {
    const bool data = fold_name(child.key) == "units";
    own.children.push_back(data ? Node{.key = child.key, .key_where = child.key_where} : child);
  }
  Problems problems;
  for (Problem& problem : repeated_keys(own)) problems.add(std::move(problem));
  erase_own_keys(own, map_keys());
  check_keys(own, map_keys(), problems);
  if (!map.find("file") && !map.find("units")) problems.add("a roster needs 'file' or 'units'", map.start());
  problems.throw_if_any();
}

/// Whether a document describes a roster in our own keys. Anything else is a game's data, taken as it is.
bool is_roster_map(const Node& document) {
  if (document.find("file") || document.find("columns") || document.find("ruleset")) return true;
  if (!document.find("units")) return false;
  const auto is_ours = [](const Node& child) {
    const std::string key = fold_name(child.key);
    if (is_template(child)) return true;
    // A game's own data may well have these keys.
    if (key == "derive" || key == "leave_out") return child.is_map();
    if (key == "where") return child.text.find_first_of("<=>") != std::string::npos;
    return key != "format" && key != "sheet" && std::ranges::count(map_keys(), key) > 0;
  };
  return document.find("defaults") || std::ranges::all_of(document.children, is_ours);
}

/// Adds the keys of a map further in, which give way to those that are there.
void add_beneath(Node& outer, const Node* inner) {
  if (!inner || inner->is_null()) return;
  if (!inner->is_map())
    throw BadInput(in_quotes(inner->key) + " must be a map, as in {NAME: VALUE}", inner->where);
  const bool beneath = outer.is_map();
  outer.kind = Node::Kind::map;
  for (const Node& child : inner->children)
    outer.children.emplace_back(child).merged = beneath || child.merged;
}

std::size_t count_values(const Node& node) {
  std::size_t count = 1;
  for (const Node& child : node.children) count += count_values(child);
  return count;
}

/// A program's own data is in no file.
std::string roster_name_of(const Node& node) { return node.where.file.empty() ? "roster" : node.where.file; }

/// Reads one roster from the files that name each other.
struct RosterFileReader {
  RosterSource source;
  std::string stated_ending{};  ///< From the last map's `format`.
  std::size_t depth = 0;

  void add_document(Node root, bool is_xml = false) {
    source.documents.push_back({std::make_shared<const Node>(std::move(root)), is_xml});
  }

  void add_reference(Node reference, const FileAccess& files) {
    if (reference.is_scalar()) return add_path(files.resolve(reference), files.encoding);
    if (!reference.is_map()) return add_document(std::move(reference));

    upgrade::roster_map(reference, source);
    check_map_keys(reference);
    add_options(reference, files);
    if (reference.find("units")) add_document(std::move(child_of(reference, "units")));
    if (const Node* file = reference.find("file")) {
      if (++depth > max_file_chain) {
        throw Refusal(
            fmt::format("rosters name each other in a cycle, or past the limit of {} files", max_file_chain),
            file->where);
      }
      const Node* encoding = reference.find("encoding");
      add_path(files.resolve(*file), encoding ? text_of(*encoding) : files.encoding);
    }
    if (const Node* sheet = find_given(reference, "sheet"); sheet && !source.workbook)
      throw BadInput("'sheet' chooses from a workbook, and this roster is not one", sheet->start());
  }

  void add_options(const Node& map, const FileAccess& files) {
    add_beneath(source.columns, map.find("columns"));
    add_beneath(source.defaults, map.find("defaults"));
    add_beneath(source.derive, find_given(map, "derive"));
    add_beneath(source.leave_out, find_given(map, "leave_out"));
    if (const Node* missing = find_given(map, "missing_columns"))
      source.ignores_missing_columns =
          says_second(*missing, "refuse", "ignore") || source.ignores_missing_columns;
    if (const Node* where = find_given(map, "where")) source.where.push_back(*where);
    if (const Node* others = find_given(map, "other_columns"))
      source.ignores_other_columns = says_second(*others, "read", "ignore") || source.ignores_other_columns;
    if (const Node* format = find_given(map, "format")) stated_ending = read_format(*format);
    if (const Node* sheet = find_given(map, "sheet"); sheet && source.sheet.empty())
      source.sheet = text_of(*sheet);
    if (const Node* element = map.find("element"); element && source.element.empty())
      source.element = text_of(*element);
    if (const Node* decimal = map.find("decimal"); decimal && source.decimal == 0)
      source.decimal = read_decimal_mark(*decimal);
    if (const Node* ruleset = map.find("ruleset"); ruleset && source.ruleset.is_null()) {
      source.ruleset = *ruleset;
      source.ruleset_files = files;
    }
  }

  void add_path(const std::filesystem::path& path, const std::string& encoding) {
    source.name = file_label(path);
    source.encoding = encoding;
    if (!is_folder(path)) return add_bytes(read_bytes(path), path, FileAccess::beside(path, encoding));

    const std::string ending = stated_ending.empty() ? ".xml" : stated_ending;
    if (format_of_ending(ending) == RosterFormat::workbook)
      throw BadInput("a folder of workbooks cannot be read; name one of them", {source.name});
    const std::vector<std::filesystem::path> files = files_in(path, ending);
    if (files.empty()) {
      throw BadInput(
          fmt::format("this folder holds no {} file; a map's 'format' chooses another kind", ending),
          {source.name});
    }
    DocumentSize size;
    for (const std::filesystem::path& file : files) {
      const std::string bytes = read_bytes(file);
      const std::size_t before = source.documents.size();
      add_bytes(bytes, file, FileAccess::beside(file, encoding));
      size.add({.values = source.documents.size() > before ? count_values(*source.documents.back().root) : 0,
                .bytes = bytes.size()},
               {source.name});
    }
  }

  void add_bytes(std::string_view bytes, const std::filesystem::path& file, const FileAccess& files) {
    const std::string label = file_label(file);
    switch (format_of_file(bytes, file, files.encoding, stated_ending)) {
      case RosterFormat::csv:
        return source.csv_files.push_back({label, decode(bytes, files.encoding, label)});
      case RosterFormat::xml:
        return add_document(parse_xml(bytes, label, files.encoding), true);
      case RosterFormat::ini:
        return add_document(parse_ini(decode(bytes, files.encoding, label), label));
      case RosterFormat::workbook:
        source.workbook =
            std::make_shared<const std::vector<Sheet>>(parse_workbook(bytes, label, source.sheet));
        return;
      case RosterFormat::document:
        return add_parsed(parse_yaml_keeping_repeats(decode(bytes, files.encoding, label), label), files);
    }
  }

  void add_parsed(Node document, const FileAccess& files) {
    // A map that states the format vouches that the file is data, even if it has a key such as `file`.
    if (!stated_ending.empty()) return add_document(std::move(document));
    if (document.find("attacker") && document.find("ruleset"))
      throw BadInput("this is a scenario, not a roster", {document.where.file});
    if (is_roster_map(document)) return add_reference(std::move(document), files);
    add_document(std::move(document));
  }
};

}  // namespace

RosterSource read_roster_source(const Node& reference, const FileAccess& files) {
  RosterFileReader reader{.source = {.name = roster_name_of(reference)}};
  reader.add_reference(reference, files);
  return std::move(reader.source);
}

RosterSource load_roster_source(const std::filesystem::path& path, const std::string& encoding) {
  RosterFileReader reader;
  reader.add_path(path, encoding);
  return std::move(reader.source);
}

RosterSource parse_roster_source(std::string_view bytes, const std::string& name) {
  RosterFileReader reader{.source = {.name = name}};
  reader.add_bytes(bytes, name, {});
  return std::move(reader.source);
}

RosterSource roster_source_of(Node document, const FileAccess& files) {
  RosterFileReader reader{.source = {.name = roster_name_of(document)}};
  reader.add_parsed(std::move(document), files);
  return std::move(reader.source);
}

bool is_yaml_or_json(const std::filesystem::path& file, const std::string& encoding) {
  if (is_folder(file)) return false;
  const auto format = format_of_ending(file_ending(file));
  return (format ? *format : format_of_file(read_bytes(file), file, encoding)) == RosterFormat::document;
}

}  // namespace battlecalc
