#include "framework/config/roster/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/document/formats/xml.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/file_version.hpp"

namespace battlecalc {
namespace {

const std::vector<std::string>& roster_keys() {
  static const std::vector<std::string> keys{"file",     "units",   "columns", "defaults", "element",
                                             "encoding", "decimal", "ruleset", "name",     "version"};
  return keys;
}

/// Whether a document describes a roster in our own keys. Anything else is a game's data, taken as it is.
bool describes_roster(const Node& document) {
  if (document.find("file") || document.find("columns") || document.find("ruleset")) return true;
  const auto is_ours = [](const Node& child) {
    return std::ranges::count(roster_keys(), fold_name(child.key)) > 0 || is_template(child);
  };
  return document.find("units") &&
         (document.find("defaults") || std::ranges::all_of(document.children, is_ours));
}

std::vector<std::filesystem::path> xml_files_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  std::size_t seen = 0;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (++seen > max_folder_files) {
      throw Refusal(fmt::format("the folder holds more files than the limit of {}", max_folder_files),
                    {file_label(folder)});
    }
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden) entry.disable_recursion_pending();
    if (!hidden && file_ending(entry->path()) == ".xml") files.push_back(entry->path());
  }
  if (error) throw BadInput("cannot read this folder: " + error.message(), {file_label(folder)});
  if (files.empty()) throw BadInput("this folder holds no .xml file", {file_label(folder)});
  std::ranges::sort(files);
  return files;
}

std::size_t count_values(const Node& node) {
  std::size_t count = 1;
  for (const Node& child : node.children) count += count_values(child);
  return count;
}

char read_decimal_mark(const Node& node) {
  const std::string mark = fold_name(text_of(node));
  if (mark == "comma" || mark == ",") return ',';
  if (mark == "point" || mark == ".") return '.';
  throw BadInput("'decimal' must be point or comma, not " + in_quotes(node.text), node.where);
}

/// Lays the keys of `outer` over those that a file further in gave.
void lay_over(Node& inner, const Node* outer) {
  if (!outer || outer->is_null()) return;
  if (!outer->is_map()) throw BadInput(in_quotes(outer->key) + " must be a map", outer->where);
  inner.kind = Node::Kind::map;
  for (Node& child : inner.children) child.merged = true;
  inner.children.insert(inner.children.begin(), outer->children.begin(), outer->children.end());
}

/// Gathers one roster from the files that name each other.
struct RosterGatherer {
  RosterSource source;
  std::size_t depth = 0;

  void add_reference(const Node& reference, const FileAccess& files) {
    if (reference.is_scalar()) return add_path(files.resolve(reference), files.encoding);
    if (!reference.is_map()) return source.documents.push_back(reference);

    check_version(reference);
    Problems problems;
    check_keys(reference, roster_keys(), problems);
    const Node* file = reference.find("file");
    const Node* units = reference.find("units");
    if (!file && !units) problems.add("a roster needs 'file' or 'units'", reference.start());
    problems.throw_if_any();

    if (units) source.documents.push_back(*units);
    if (file) {
      if (++depth > max_file_chain) {
        throw Refusal(
            fmt::format("rosters name each other in a cycle, or past the limit of {} files", max_file_chain),
            file->where);
      }
      const Node* encoding = reference.find("encoding");
      add_path(files.resolve(*file), encoding ? text_of(*encoding) : files.encoding);
    }
    add_options(reference, files);
  }

  void add_options(const Node& map, const FileAccess& files) {
    lay_over(source.columns, map.find("columns"));
    lay_over(source.defaults, map.find("defaults"));
    if (const Node* element = map.find("element")) source.element = text_of(*element);
    if (const Node* decimal = map.find("decimal")) source.decimal = read_decimal_mark(*decimal);
    if (const Node* ruleset = map.find("ruleset")) {
      source.ruleset = *ruleset;
      source.ruleset_files = files;
    }
  }

  void add_path(const std::filesystem::path& path, const std::string& encoding) {
    source.name = file_label(path);
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
      return add_bytes(read_bytes(path), path, FileAccess::beside(path, encoding));
    }
    DocumentSize size;
    for (const std::filesystem::path& file : xml_files_in(path)) {
      const std::string bytes = read_bytes(file);
      add_bytes(bytes, file, FileAccess::beside(file, encoding));
      size.add({.values = count_values(source.documents.back()), .bytes = bytes.size()}, {source.name});
    }
  }

  void add_bytes(std::string_view bytes, const std::filesystem::path& file, const FileAccess& files) {
    const std::string label = file_label(file);
    const std::string ending = file_ending(file);
    if (ending == ".xml") return source.documents.push_back(parse_xml(bytes, label, files.encoding));
    if (ending == ".xlsx" || ending == ".xls" || ending == ".ods") {
      throw BadInput("a workbook cannot be read; save its sheet as CSV", {label});
    }
    std::string text = decode(bytes, files.encoding, label);
    if (ending != ".yaml" && ending != ".yml" && ending != ".json")
      return source.sheets.push_back({label, std::move(text)});

    Node document = parse_yaml(text, label);
    if (document.find("attacker") && document.find("ruleset"))
      throw BadInput("this is a scenario, not a roster", {label});
    if (describes_roster(document)) return add_reference(document, files);
    source.documents.push_back(std::move(document));
  }
};

}  // namespace

RosterSource read_roster_source(const Node& reference, const FileAccess& files) {
  RosterGatherer gatherer{.source = {.name = reference.where.file}};
  gatherer.add_reference(reference, files);
  return std::move(gatherer.source);
}

RosterSource load_roster_source(const std::filesystem::path& path, const std::string& encoding) {
  RosterGatherer gatherer;
  gatherer.add_path(path, encoding);
  return std::move(gatherer.source);
}

RosterSource parse_roster_source(std::string_view text, const std::string& name) {
  RosterGatherer gatherer{.source = {.name = name}};
  gatherer.add_bytes(text, name, {});
  return std::move(gatherer.source);
}

}  // namespace battlecalc
