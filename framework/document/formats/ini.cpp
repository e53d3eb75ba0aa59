#include "framework/document/formats/ini.hpp"

#include <algorithm>
#include <boost/property_tree/ini_parser.hpp>
#include <sstream>
#include <utility>
#include <vector>

#include "framework/document/limits.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// PropertyTree keeps a value's quotes, and a comment that follows it.
std::string bare_ini_value(std::string_view value) {
  if (value.starts_with('"') || value.starts_with('\'')) {
    const std::size_t end = value.find(value.front(), 1);
    if (end != std::string_view::npos && bare_ini_value(trim(value.substr(end + 1))).empty())
      return std::string(value.substr(1, end - 1));
  }
  if (value.starts_with(';') || value.starts_with("# ")) return "";
  for (const std::string_view mark : {" ;", "\t;", " # ", "\t# "}) value = value.substr(0, value.find(mark));
  return std::string(trim(value));
}

/// Gives PropertyTree one line at a time, since it keeps no places, and refuses a whole file for a key that
/// repeats.
class IniLines {
 public:
  /// A map for a section, a scalar for a key, and null for a comment.
  Node read(std::string_view line, const Location& where) {
    stream_.clear();
    // A section with no key would be dropped.
    stream_.str(std::string(line) + (line.starts_with('[') ? "\nkey=" : ""));
    try {
      boost::property_tree::read_ini(stream_, tree_);
    } catch (const boost::property_tree::ini_parser_error&) {
      throw BadInput(
          "a line of an INI file must be '[section]', 'key = value', or a comment after ';' or '#'", where);
    }
    if (tree_.empty()) return {};
    const auto& [key, value] = tree_.front();
    Node node = scalar_node(key, bare_ini_value(value.data()), where);
    if (!value.empty()) node.kind = Node::Kind::map;
    return node;
  }

 private:
  std::istringstream stream_;
  boost::property_tree::ptree tree_;
};

}  // namespace

Node parse_ini(std::string_view text, const std::string& file) {
  const std::string clean = clean_text(text, file);
  Node root{.kind = Node::Kind::list, .where = {file, 1, 1}};
  Node top{.kind = Node::Kind::map, .where = root.where};
  Node defaults;
  Node* section = &top;
  IniLines lines;
  DocumentSize size;
  Location where{file, 1, 1};
  for (std::string_view rest = clean; !rest.empty(); ++where.line) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (trim(line).empty()) continue;
    size.add({.values = 1}, where);
    Node node = lines.read(trim(line), where);
    if (node.is_scalar()) {
      section->children.push_back(std::move(node));
    } else if (node.is_map() && node.key == "DEFAULT") {
      section = &defaults;
    } else if (node.is_map()) {
      section = &root.children.emplace_back(Node{.kind = Node::Kind::map, .where = where});
      section->children.emplace_back(scalar_node("id", node.key, where)).merged = true;
    }
  }
  if (root.children.empty()) return top;
  for (Node& each : root.children) {
    for (const Node& key : defaults.children) {
      size.add({.values = 1, .bytes = key.key.size() + key.text.size()}, each.where);
      each.children.emplace_back(key).merged = true;
    }
  }
  if (!top.children.empty()) root.children.push_back(std::move(top));
  return root;
}

}  // namespace battlecalc
