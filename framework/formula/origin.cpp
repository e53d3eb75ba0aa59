#include "battlecalc/formula/origin.hpp"

#include <algorithm>
#include <array>

#include "battlecalc/document/names.hpp"
#include "battlecalc/formula/limits.hpp"

namespace battlecalc::formula {
namespace {

/// How many levels of maps under this key are laid over the base's, name by name.
int levels_kept(const std::string& key) {
  if (key == "stats" || key == "rules") return 2;
  constexpr std::array by_name{"let",   "tables", "status",   "metrics",
                               "words", "sides",  "outcomes", "fair_rules"};
  return static_cast<int>(std::ranges::count(by_name, key));
}

auto has_key(std::string_view key) {
  return [wanted = fold_name(key)](const Node& entry) { return fold_name(entry.key) == wanted; };
}

void lay_over(const Node& entry, int levels, Node& map) {
  const auto old = std::ranges::find_if(map.children, has_key(entry.key));
  if (old == map.children.end()) return map.children.push_back(entry);
  if (levels == 0 || !old->is_map() || !entry.is_map() || entry.children.size() > max_entries) {
    *old = entry;
    return;
  }
  for (const Node& inner : entry.children) lay_over(inner, levels - 1, *old);
}

}  // namespace

Origin origin_of(const Node& document, std::shared_ptr<const Ruleset> base) {
  if (base == nullptr || base->origin == nullptr) return {document, std::move(base)};

  Origin origin = *base->origin;
  Node& merged = origin.document;
  merged.where = document.where;
  std::erase_if(merged.children, has_key("name"));
  // The base's words for a part no longer hold once the part is replaced.
  if (const auto words = std::ranges::find_if(merged.children, has_key("words"));
      words != merged.children.end()) {
    std::erase_if(words->children, [&](const Node& part) { return document.find(part.key) != nullptr; });
  }
  for (const Node& entry : document.children) lay_over(entry, levels_kept(fold_name(entry.key)), merged);
  return origin;
}

}  // namespace battlecalc::formula
