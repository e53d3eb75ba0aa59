#pragma once

#include <string>

#include "framework/policy/concepts.hpp"

namespace battlecalc {

/// The attacker strikes first and the sides alternate. The duration counts attacks, as turns.
struct AlternatingTurns {
  static Schedule schedule(const Context& context);
  static std::string describe();
};

/// In a round the attacker strikes and the defender, if it stands, strikes back.
struct StrikeAndRetaliate {
  static Schedule schedule(const Context& context);
  static std::string describe();
};

/// Each side attacks every `interval` seconds, the attacker first at the same instant.
/// Each term is worked out for each side.
struct TimedIntervals {
  Term interval;
  Term waits_first = 0.0;  ///< Not 0 for a side whose first attack comes after one interval.
  Term never_falls = 0.0;

  Schedule schedule(const Context& context) const;
  std::string describe() const;
};

}  // namespace battlecalc
