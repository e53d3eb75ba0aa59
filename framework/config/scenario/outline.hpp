#pragma once

#include <string>

#include <vector>

#include "framework/config/scenario/overrides.hpp"

namespace battlecalc {

/// What can be read of a scenario before its ruleset is known: its top keys, with the overrides of those.
struct Outline {
  /// Mistakes that the reading can go on from are added to `problems`.
  Outline(Node scenario, const std::vector<std::string>& changes, bool has_ruleset, Problems& problems);

  Node document;
  /// The keys that only hold anchors, which are the user's own unless they read as what their name says.
  Node anchors{};
  std::vector<Override> overrides{};  ///< Those that are left: of a side or a rule.

 private:
  bool apply(const Override& change, Problems& problems);
};

}  // namespace battlecalc
