#pragma once

#include <string>
#include <vector>

#include "framework/config/scenario/overrides.hpp"
#include "framework/config/scenario/request.hpp"

namespace battlecalc {

/// What can be read of a scenario before its ruleset is known: its top keys, with the overrides of those.
struct Outline {
  /// Mistakes that the reading can go on from are added to `problems`.
  Outline(Node scenario, const FightRequest& request, Problems& problems);

  Node document;
  PerSide<Node> typed{};              ///< A side that was given in place of the document's, or null.
  std::vector<Override> overrides{};  ///< Those that are left: of a side or a rule.

 private:
  bool apply(const Override& change, Problems& problems);
};

}  // namespace battlecalc
