#include "framework/ruleset/reading/mentions.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

#include "framework/document/names.hpp"

namespace battlecalc::reading {

std::string name_in(const Node& entry) { return fold_name(entry.key.substr(0, entry.key.find('('))); }

void Mentions::define(const Node* map) {
  if (map == nullptr) return;
  for (const Node& entry : map->children) definitions_.emplace(name_in(entry), &entry);
}

void Mentions::search(const Node& part) {
  const auto is_letter = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte > 127;
  };
  // A file may chain its names further than the stack would go.
  for (std::vector<const Node*> waiting{&part}; !waiting.empty();) {
    const Node& node = *waiting.back();
    waiting.pop_back();
    for (const Node& child : node.children) {
      if (child.key != "say" && child.key != "verb") waiting.push_back(&child);
    }
    for (auto end = node.text.begin(); end != node.text.end();) {
      const auto start = std::find_if(end, node.text.end(), is_letter);
      end = std::find_if_not(start, node.text.end(), is_letter);
      const auto [first, last] = definitions_.equal_range(fold_name(std::string_view{start, end}));
      if (first == last || !found_.insert(first->first).second) continue;
      for (auto each = first; each != last; ++each) waiting.push_back(each->second);
    }
  }
}

}  // namespace battlecalc::reading
