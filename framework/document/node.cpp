#include "framework/document/node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

void find_repeats(const Node& node, std::vector<Problem>& problems) {
  std::map<std::string, int> first_lines;
  for (const Node& child : node.children) {
    if (problems.size() > Problems::most) return;
    if (node.is_map()) {
      const auto [first, is_new] = first_lines.emplace(fold_name(child.key), child.key_where.line);
      if (!is_new) {
        problems.push_back({.message = fmt::format("repeated key {}, first given on line {}; keep only one",
                                                   in_quotes(child.key), first->second),
                            .where = child.key_where});
      }
    }
    find_repeats(child, problems);
  }
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  if (!is_map()) return nullptr;
  const std::string wanted = fold_name(name);
  for (const Node& child : children) {
    if (fold_name(child.key) == wanted) return &child;
  }
  return nullptr;
}

bool is_template(const Node& node) {
  return node.anchored || (!node.children.empty() && std::ranges::all_of(node.children, &Node::anchored));
}

Node scalar_node(std::string key, std::string text, const Location& where) {
  return {.kind = Node::Kind::scalar,
          .text = std::move(text),
          .where = where,
          .key = std::move(key),
          .key_where = where};
}

std::vector<Problem> repeated_keys(const Node& node) {
  std::vector<Problem> problems;
  find_repeats(node, problems);
  return problems;
}

}  // namespace battlecalc
