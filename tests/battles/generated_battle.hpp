#pragma once

#include <string>
#include <vector>

namespace battlecalc::battle_tests {

/// A small battle with a ruleset of its own, in pieces of YAML that a test may change.
struct GeneratedBattle {
  /// With `mirrored`, the sides are alike and act at once, and no rule depends on listed order.
  explicit GeneratedBattle(unsigned seed, bool mirrored = false);

  /// Drops all but the first action and the first trigger.
  void keep_one_of_each();
  std::string text() const;

  std::vector<std::string> keys;
  std::vector<std::string> actions;
  std::vector<std::string> triggers;
  std::vector<std::string> attackers;  ///< Each is an entry's keys, without the braces.
  std::vector<std::string> defenders;
  std::string tactics;
  int waves = 0;  ///< How many times the defenders come, or 0 for a plain `defender`.
};

}  // namespace battlecalc::battle_tests
