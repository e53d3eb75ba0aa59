#pragma once

#include <map>
#include <string>

namespace battlecalc {

/// Keeps the rows of a table apart when they share a name: the second "Wolf" is "Wolf (2)".
class DistinctNames {
 public:
  std::string operator()(const std::string& name) {
    const int uses = ++uses_[name];
    return uses == 1 ? name : (*this)(name + " (" + std::to_string(uses) + ")");
  }

 private:
  std::map<std::string, int> uses_;
};

}  // namespace battlecalc
