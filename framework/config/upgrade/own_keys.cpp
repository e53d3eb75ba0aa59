#include "framework/config/upgrade/own_keys.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "framework/document/names.hpp"

namespace battlecalc::upgrade {
namespace {

using Position = std::pair<int, int>;

Position position_of(const Location& where) { return {where.line, where.column}; }

/// What an alias brought in from further up is not the entry's own.
void add_positions(const Node& node, Position from, std::set<Position>& positions) {
  if (position_of(node.where) >= from) positions.insert(position_of(node.where));
  for (const Node& child : node.children) add_positions(child, from, positions);
}

bool repeats_any(const Node& node, const Node& skipped, const std::set<Position>& positions) {
  if (&node == &skipped) return false;
  return positions.contains(position_of(node.where)) ||
         std::ranges::any_of(node.children,
                             [&](const Node& child) { return repeats_any(child, skipped, positions); });
}

bool is_unknown_key(const Problem& problem, const Node& entry) {
  return position_of(problem.where) == position_of(entry.key_where) &&
         problem.message.starts_with("unknown key");
}

/// The child under which a mistake lies, or null.
const Node* child_blamed(const Node& document, const Problem& problem) {
  if (problem.where.file != document.where.file) return document.find(problem.path);
  const Node* blamed = nullptr;
  for (const Node& entry : document.children) {
    const Position start = position_of(entry.start());
    if (start <= position_of(problem.where) && (!blamed || start > position_of(blamed->start())))
      blamed = &entry;
  }
  return blamed;
}

// An alias is a copy of its anchor's value, and so has the same place in the file.
bool is_used_outside(const Node& document, const Node& entry, const Node& part) {
  std::set<Position> positions;
  add_positions(part, position_of(part.start()), positions);
  return repeats_any(document, entry, positions);
}

/// Whether the anchor that has a mistake is in use. If only a sound one is, the key is meant as it reads.
bool blames_used_anchor(const Node& document, const Node& entry, const Problem& problem) {
  const Node* part = entry.anchored ? nullptr : child_blamed(entry, problem);
  return is_used_outside(document, entry, part ? *part : entry);
}

/// Any map of the first format could have a key to hold anchors, and now only a file's top may.
bool take_out_inner_key(const Node& document, Node& map, const Problem& problem) {
  for (auto entry = map.children.begin(); entry != map.children.end(); ++entry) {
    if (&map != &document && is_unknown_key(problem, *entry) && holds_used_anchor(document, *entry) &&
        problem.message.find("did you mean") == std::string::npos) {
      map.children.erase(entry);
      return true;
    }
    if (take_out_inner_key(document, *entry, problem)) return true;
  }
  return false;
}

}  // namespace

bool holds_used_anchor(const Node& document, const Node& entry) {
  return is_template(entry) && is_used_outside(document, entry, entry);
}

bool take_out_own_keys(Node& document, const BadInput& error, std::span<const std::string> first_keys) {
  if (!document.is_map()) return false;
  for (const Problem& problem : error.problems()) {
    if (take_out_inner_key(document, document, problem)) return true;
    const Node* entry = child_blamed(document, problem);
    if (!entry || !is_template(*entry) || !did_you_mean(entry->key, first_keys).empty()) continue;
    const bool is_only_near = is_unknown_key(problem, *entry);
    if (!blames_used_anchor(document, *entry, problem) && !(is_only_near && version_of(document) == 1))
      continue;
    document.children.erase(document.children.begin() + (entry - document.children.data()));
    // `wolves` is near to `waves`, and anyone may write it. Only an old file has a `waves` of its own.
    if (!is_only_near && !document.find("version"))
      document.children.push_back(scalar_node("version", "1", document.where));
    return true;
  }
  return false;
}

void throw_without_old_reading(const BadInput& error, const Node& document) {
  std::vector<Problem> problems = error.problems();
  bool is_changed = false;
  for (Problem& problem : problems) {
    // A file that it names has a version of its own.
    const bool is_here = problem.where.file == document.where.file || problem.where.file.starts_with("--");
    if (!is_here || !problem.message.ends_with(or_the_old_reading)) continue;
    problem.message.resize(problem.message.size() - or_the_old_reading.size());
    is_changed = true;
  }
  if (is_changed) throw BadInput(std::move(problems));
}

}  // namespace battlecalc::upgrade
