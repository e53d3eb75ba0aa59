#pragma once

#include <string>

#include "framework/policy/concepts.hpp"

namespace battlecalc {

struct NeverCrits {
  static Critical crit(const Context& context);
  static std::string describe();
};

/// A critical multiplies the damage.
struct Multiplier {
  Term chance;
  Term factor;

  Critical crit(const Context& context) const;
  std::string describe() const;
};

/// A critical takes the best hit roll and the greatest damage, times `factor`.
struct ForcedMaximum {
  Term chance;
  Term factor = 1.0;
  bool round_down = false;

  Critical crit(const Context& context) const;
  std::string describe() const;
};

}  // namespace battlecalc
