#pragma once

#include <string>

namespace battlecalc {

/// A line of `--explain`: {"Damage", "60 attack - 35 defence = 25"}.
struct Working {
  std::string label;
  std::string text;

  bool operator==(const Working&) const = default;
};

}  // namespace battlecalc
