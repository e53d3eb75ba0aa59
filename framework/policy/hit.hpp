#pragma once

#include <string>

#include "framework/policy/concepts.hpp"

namespace battlecalc {

struct AlwaysHits {
  static Probability hit(const Context& context, const Modifiers& modifiers);
  static std::string describe();
};

struct FixedChance {
  Term chance;

  Probability hit(const Context& context, const Modifiers& modifiers) const;
  std::string describe() const;
};

/// The striker rolls a real number from 0 to `accuracy`, and misses if the target's roll is higher.
/// The target rolls from 0 to `protection` or, when that is not above 0, from it to `unprotected_top`.
struct OpposedRolls {
  Term accuracy;
  Term protection;
  Term unprotected_top = 0.0;

  Probability hit(const Context& context, const Modifiers& modifiers) const;
  std::string describe() const;
};

}  // namespace battlecalc
