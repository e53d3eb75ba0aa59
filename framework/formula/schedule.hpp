#pragma once

#include <optional>
#include <string>

#include "framework/formula/program.hpp"
#include "framework/policy/concepts.hpp"

namespace battlecalc::formula {

/// Who goes first when nothing else decides. The first three are the values of `Turn`.
enum class Ties { attacker, defender, together, coin };

/// Rounds of turns. Each formula but `limit` is worked out for each side.
struct RoundsPolicy {
  std::optional<Formula> attacks{};
  std::optional<Formula> follow_ups{};
  std::optional<Formula> initiative{};
  std::optional<Formula> limit{};
  std::optional<Formula> never_falls{};
  Ties ties = Ties::attacker;
  bool interleave = false;
  bool reroll = true;
  bool counts_turns = false;
  std::string unit = "rounds";

  Schedule schedule(const Context& context) const;
  std::string describe() const;
};

/// Each side by its own clock. Each formula but `limit` is worked out for each side.
struct ClockPolicy {
  Formula interval;
  std::optional<Formula> delay{};  ///< Seconds before the first attack, or whether to wait one interval.
  std::optional<Formula> limit{};
  std::optional<Formula> never_falls{};
  Ties ties = Ties::attacker;

  Schedule schedule(const Context& context) const;
  std::string describe() const;
};

}  // namespace battlecalc::formula
