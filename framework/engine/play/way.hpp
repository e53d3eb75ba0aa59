#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace battlecalc::play {

/// An option of a choice, or one way that a roll can go.
struct Way {
  std::size_t id = 0;
  std::string words{};
  double chance = 0;              ///< Of an option: how often best play takes it.
  std::optional<double> value{};  ///< The goal from there on, as the side that chooses sees it.
  std::optional<double> error{};  ///< The value's standard error, if it is sampled.
  bool is_habit = false;
};

}  // namespace battlecalc::play
