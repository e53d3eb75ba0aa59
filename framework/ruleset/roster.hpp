#pragma once

#include <string>
#include <vector>

#include "framework/model/scenario.hpp"

namespace battlecalc {

/// Ready-made units. Each holds only the stats that its source gives, with no defaults filled in.
struct Roster {
  /// Several units that may be named as a whole side.
  struct Group {
    std::string id;
    std::string name;
    std::vector<Unit> units;
  };

  std::vector<Unit> units{};
  std::vector<Group> groups{};
};

}  // namespace battlecalc
