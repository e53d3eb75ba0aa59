#include "framework/ruleset/reading/game_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/limits.hpp"
#include "framework/formula/parsing/source.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/ruleset/reading/origin.hpp"
#include "framework/ruleset/reading/sheets.hpp"

namespace battlecalc {
namespace {

namespace fs = std::filesystem;

Node* part_of(Node& map, std::string_view key) {
  const Node* part = map.find(key);
  return part == nullptr ? nullptr : &map.children[static_cast<std::size_t>(part - map.children.data())];
}

/// Takes a key out of a map.
std::optional<Node> take_key(Node& map, std::string_view key) {
  Node* part = part_of(map, key);
  if (part == nullptr) return std::nullopt;
  std::optional<Node> taken = std::move(*part);
  map.children.erase(map.children.begin() + (part - map.children.data()));
  return taken;
}

std::span<Node> one_or_several(Node* node) {
  if (node == nullptr || node->is_null()) return {};
  return one_or_more(*node);
}

std::span<Node> entries_under(Node& map, std::string_view key) {
  Node* part = part_of(map, key);
  return part != nullptr && part->is_map() ? std::span{part->children} : std::span<Node>{};
}

/// A table may have a row called `file`, but a file's name is no formula.
bool names_a_sheet(const Node& table) {
  const Node* file = table.children.size() == 1 ? table.find("file") : nullptr;
  const std::string ending = file != nullptr ? file_ending(trim(file->text)) : "";
  return ending == ".csv" || ending == ".tsv";
}

std::string indented(std::string_view text, std::size_t spaces) {
  std::string lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    if (end > start) lines.append(spaces, ' ').append(text.substr(start, end - start));
    lines += '\n';
    start = end + 1;
  }
  return lines;
}

class FileGatherer {
 public:
  FileGatherer(const ReadGameFile& read, std::optional<Node> carried)
      : read_(read), carried_(std::move(carried)) {
    if (carried_ && !carried_->is_null() &&
        (!carried_->is_map() || !std::ranges::all_of(carried_->children, &Node::is_scalar))) {
      throw BadInput("'files' is a map from each file's name to its text; to read other files, use 'include'",
                     carried_->start());
    }
  }

  Node whole(Node document, const fs::path& folder) {
    Problems problems;
    for (Node& kind : entries_under(document, "records")) {
      for (Node& name : one_or_several(part_of(kind, "file"))) {
        if (name.is_scalar() && !name.children.empty()) continue;
        problems.attempt(name.where, "", [&] {
          GameFile file = open(path_of(name, folder), name.where, false);
          name.children = {scalar_node("", std::move(file.text), {file.label})};
        });
      }
    }
    for (Node& table : entries_under(document, "tables")) {
      if (!names_a_sheet(table)) continue;
      const Node name = table.children.front();
      problems.attempt(name.where, "", [&] {
        const GameFile file = open(path_of(name, folder), name.where, false);
        table.children = reading::read_look_up_sheet(file.text, file.label);
      });
    }
    std::optional<Node> includes = take_key(document, "include");
    Node under{.kind = Node::Kind::map, .where = document.where};
    for (const Node& name : one_or_several(includes ? &*includes : nullptr))
      problems.attempt(name.where, "", [&] { include(name, folder, under); });
    problems.throw_if_any();
    if (under.children.empty()) return document;
    for (Problem& problem : repeated_keys(document)) problems.add(std::move(problem));
    problems.throw_if_any();
    reading::lay_file_over(document, under);
    return under;
  }

 private:
  static fs::path path_of(const Node& name, const fs::path& folder) {
    if (!name.is_scalar() || trim(name.text).empty()) throw BadInput("the path of a file is needed here");
    return (folder / trim(name.text)).lexically_normal();
  }

  void include(const Node& name, const fs::path& folder, Node& under) {
    const fs::path path = path_of(name, folder);
    if (std::ranges::count(open_, path) > 0)
      throw BadInput(fmt::format("'include' goes round in a cycle, back to {}", in_quotes(name.text)));
    if (std::ranges::count(included_, path) > 0) return;
    included_.push_back(path);
    const GameFile file = open(path, name.where, true);
    Node document = parse_yaml(file.text, file.label);
    if (document.is_null()) return;
    if (!document.is_map())
      throw BadInput("an included file is a map, with keys such as 'stats' or 'records'", document.where);
    for (const char* key : {"extends", "checks", "files"}) {
      if (const Node* own = document.find(key))
        throw BadInput(fmt::format("'{}' belongs in the game's main file", key), own->key_where);
    }
    open_.push_back(path);
    document = whole(std::move(document), path.parent_path());
    open_.pop_back();
    reading::lay_file_over(document, under);
  }

  GameFile open(const fs::path& path, const Location& where, bool is_yaml) {
    if (++files_ > formula::max_game_files)
      throw Refusal(fmt::format("a game has more files than the limit of {}", formula::max_game_files));
    GameFile file = find(path.generic_string(), where, is_yaml);
    bytes_ += file.text.size();
    if (bytes_ > max_file_bytes) {
      throw Refusal(fmt::format("a game's files are together larger than the limit of {} MB",
                                max_file_bytes / megabyte));
    }
    return file;
  }

  /// A carried file is moved to where it stands, so that its mistakes point into the file that carries it.
  GameFile find(const std::string& path, const Location& where, bool is_yaml) const {
    for (const Node& file : carried_ ? std::span{carried_->children} : std::span<const Node>{}) {
      if (file.key != path) continue;
      const Location& key = file.key_where;
      const bool can_indent =
          is_yaml && !file.text.starts_with("---") && file.text.find("\n---") == std::string::npos;
      return {key.file, std::string(static_cast<std::size_t>(key.line), '\n') +
                            indented(file.text,
                                     can_indent ? static_cast<std::size_t>(std::min(key.column + 1, 8)) : 0)};
    }
    return read_(scalar_node("", path, where));
  }

  const ReadGameFile& read_;
  std::optional<Node> carried_;
  std::vector<fs::path> open_;
  std::vector<fs::path> included_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

ReadGameFile files_on_disk(FileAccess files) {
  return [files = std::move(files)](const Node& name) {
    const fs::path file = files.resolve(name);
    return GameFile{file_label(file), read_text(file, files.encoding)};
  };
}

Node with_files_read(Node document, const ReadGameFile& read) {
  FileGatherer gatherer{read, take_key(document, "files")};
  return gatherer.whole(std::move(document), {});
}

std::string with_files_carried(std::string_view text, const ReadGameFile& read) {
  const auto carried = [](const std::string& path, std::string_view contents) {
    return fmt::format("  {}: |2\n{}", yaml_scalar(path), indented(contents, 4));
  };
  std::vector<std::string> paths;
  std::string files;
  const Node document = parse_yaml_keeping_repeats(text, "ruleset");
  with_files_read(document, [&](const Node& path) {
    GameFile file = read(path);
    if (std::ranges::count(paths, path.text) == 0) files += carried(path.text, file.text);
    paths.push_back(path.text);
    return file;
  });
  if (files.empty()) return std::string{text};
  // Nothing can be added to the end of a map in braces, or to `files` in the midst of one.
  const Node* own = document.find("files");
  const bool can_append = document.children.front().key_where.column == 1 && own == nullptr;
  std::string start = can_append ? indented(text, 0) : "";
  for (const Node& entry : can_append ? std::span<const Node>{} : document.children) {
    if (&entry != own) start += fmt::format("{}: {}\n", yaml_scalar(entry.key), flow_text(entry));
  }
  for (const Node& file : own != nullptr ? std::span{own->children} : std::span<const Node>{})
    files += carried(file.key, file.text);
  return start + "\n# The game's other files, so that this one can stand alone.\nfiles:\n" + files;
}

std::optional<Schema> cover_of_ruleset(std::string_view text) {
  const auto has_key = [&](const std::string& key) {
    return text.starts_with(key) || text.find('\n' + key) != std::string_view::npos;
  };
  if (!has_key("include:") && !has_key("records:")) return std::nullopt;
  const Node document = parse_yaml_keeping_repeats(text, "ruleset");
  const auto words = [](const Node* map, std::string_view key) {
    const Node* value = map != nullptr ? map->find(key) : nullptr;
    return value != nullptr ? formula::on_one_line(value->text) : "";
  };
  Schema cover{.summary = words(&document, "summary"), .title = words(&document, "title")};
  for (const Side side : both_sides)
    cover.sides[side].example = words(document.find("example"), name_of(side));
  return cover;
}

}  // namespace battlecalc
