#pragma once

#include <map>
#include <set>
#include <string>

#include "framework/document/node.hpp"

namespace battlecalc::reading {

/// The name in a key such as `edge(kind)`.
std::string name_in(const Node& entry);

/// Finds the names that parts of a file use, and those that these use in turn.
class Mentions {
 public:
  /// Makes each entry of a map, such as `let`, a name that can be found. It may be null.
  void define(const Node* map);
  /// What this name uses is not followed.
  void close(const std::string& name) { found_.insert(name); }
  void search(const Node& part);

  bool has(const std::string& name) const { return found_.contains(name); }

 private:
  std::multimap<std::string, const Node*> definitions_;
  std::set<std::string> found_;
};

}  // namespace battlecalc::reading
